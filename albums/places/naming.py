"""Naming the place of a photo."""

from typing import Any

from django.db import transaction

from albums.jobs.job_queue import JobKind
from albums.models import Photo
from albums.photos.annotations import refresh_search_text
from albums.places.counts import NAMES
from albums.places.gazetteer import gazetteer


def names_at(lat: float | None, lon: float | None) -> dict[str, str]:
    names = ("", "", "") if lat is None or lon is None else gazetteer().name_place(lat, lon)
    return dict(zip(NAMES, names, strict=True))


def name_place(photo: Photo) -> None:
    names = names_at(photo.lat, photo.lon)
    with transaction.atomic():
        unmoved = Photo.objects.filter(id=photo.id, lat=photo.lat, lon=photo.lon)
        if unmoved.update(**names):
            refresh_search_text(unmoved.get())


NAME_PLACE = JobKind("place", name_place, window=50)


def queue_for_naming(*, photo: Photo, place_is_named: bool = False, **_: Any) -> None:
    if not place_is_named and (photo.lat is not None or photo.country):
        NAME_PLACE.request([photo.id])
