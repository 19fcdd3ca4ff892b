"""Narrowing photos by who is in them."""

from uuid import UUID

from django.db.models import QuerySet

from accounts.models import User
from albums.models import Person, PersonTag, Photo
from albums.visibility import visible_photos


def may_know(user: User, person_id: UUID) -> bool:
    """One's own people, and those on a photo that one may see."""
    tags = PersonTag.objects.filter(photo__in=visible_photos(user), person=person_id)
    return user.people.filter(id=person_id).exists() or tags.exists()


def with_person(photos: QuerySet[Photo], person_id: UUID) -> QuerySet[Photo]:
    """Each owner has people of their own, so one name among relatives stands for one person."""
    name = Person.objects.filter(id=person_id).values("folded_name")
    namesakes = Person.objects.filter(folded_name__in=name)
    return photos.filter(id__in=PersonTag.objects.filter(person__in=namesakes).values("photo_id"))
