"""Narrowing photos by who is in them and where they were taken."""

from functools import lru_cache
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import User
from albums.browsing.geography import place_parts
from albums.browsing.place_counts import towns
from albums.models import Person, PersonTag, Photo
from albums.visibility import visible_photos

_parts_of = lru_cache(maxsize=20_000)(place_parts)


def may_know(user: User, person_id: UUID) -> bool:
    """One's own people, and those on a photo that one may see."""
    tags = PersonTag.objects.filter(photo__in=visible_photos(user), person=person_id)
    return user.people.filter(id=person_id).exists() or tags.exists()


def with_person(photos: QuerySet[Photo], person_id: UUID) -> QuerySet[Photo]:
    """Each owner has people of their own, so one name among relatives stands for one person."""
    name = Person.objects.filter(id=person_id).values("folded_name")
    namesakes = Person.objects.filter(folded_name__in=name)
    return photos.filter(id__in=PersonTag.objects.filter(person__in=namesakes).values("photo_id"))


def at_place(photos: QuerySet[Photo], text: str) -> QuerySet[Photo]:
    """`text` is a town, region or country, or several with commas, in any case and accents."""
    known = sorted({name for names, _, _ in towns.of(photos) for name in names})
    parts_of = {name: _parts_of(name) for name in known}
    for part in set(place_parts(text)):
        names = [name for name, parts in parts_of.items() if part in parts]
        photos = photos.filter(Q(city__in=names) | Q(region__in=names) | Q(country__in=names))
    return photos


def within_bounds(
    photos: QuerySet[Photo], west: float, south: float, east: float, north: float
) -> QuerySet[Photo]:
    after, before = Q(lon__gte=west), Q(lon__lte=east)
    # Bounds that cross the date line have their west edge east of their east edge.
    return photos.filter(
        after & before if west <= east else after | before, lat__range=(south, north)
    )
