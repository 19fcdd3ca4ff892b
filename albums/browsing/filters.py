"""Narrowing photos by who is in them and where they were taken."""

from uuid import UUID

from django.db.models import Q, QuerySet

from albums.models import Photo


def with_person(photos: QuerySet[Photo], person_id: UUID) -> QuerySet[Photo]:
    return photos.filter(person_tags__person_id=person_id)


def at_place(photos: QuerySet[Photo], name: str) -> QuerySet[Photo]:
    return photos.filter(Q(city__iexact=name) | Q(region__iexact=name) | Q(country__iexact=name))


def within_bounds(
    photos: QuerySet[Photo], west: float, south: float, east: float, north: float
) -> QuerySet[Photo]:
    after, before = Q(lon__gte=west), Q(lon__lte=east)
    # Bounds that cross the date line have their west edge east of their east edge.
    return photos.filter(
        after & before if west <= east else after | before, lat__range=(south, north)
    )
