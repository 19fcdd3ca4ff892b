"""Narrowing photos by where they were taken."""

from functools import lru_cache

from django.db.models import Q, QuerySet

from albums.models import Photo
from albums.places.counts import towns
from albums.places.geography import place_parts

_parts_of = lru_cache(maxsize=20_000)(place_parts)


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
