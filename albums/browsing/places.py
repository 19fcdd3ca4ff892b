"""Naming the place of a photo, and listing the places that a user has photos of."""

from typing import Any

from django.db import transaction
from django.db.models import CharField, Count, Max
from django.db.models.functions import Cast
from django.dispatch import receiver

from accounts.models import User
from albums.annotations import refresh_search_text
from albums.browsing.gazetteer import gazetteer
from albums.browsing.geography import fold_place, place_parts
from albums.jobs import JobKind
from albums.models import Photo
from albums.signals import details_changed
from albums.visibility import listed_photos

NAMES = ("city", "region", "country")
# A cover for a group of photos, from the pass that counts them. PostgreSQL has no MAX of UUIDs.
ANY_PHOTO = Max(Cast("id", CharField()))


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


@receiver(details_changed)
def queue_for_naming(*, photo: Photo, place_is_named: bool = False, **_: Any) -> None:
    if not place_is_named and (photo.lat is not None or photo.country):
        NAME_PLACE.request([photo.id])


def list_places(user: User, text: str = "") -> list[dict[str, Any]]:
    """Towns, regions and countries whose name holds `text`, those with the most photos first."""
    towns = listed_photos(user).exclude(country="").values_list(*NAMES)
    places: dict[str, dict[str, Any]] = {}
    for *names, count, cover in towns.annotate(count=Count("*"), cover=ANY_PHOTO):
        # A city state is one place, listed as a country.
        levels = {
            ", ".join(dict.fromkeys(filter(None, names[level:]))): (names[level], kind)
            for level, kind in enumerate(NAMES)
            if names[level]
        }
        for full_name, (name, kind) in levels.items():
            new = {"place": full_name, "name": name, "kind": kind, "count": 0, "cover": cover}
            places.setdefault(full_name, new)["count"] += count
    parts = place_parts(text)
    found = [p for p in places.values() if all(part in fold_place(p["place"]) for part in parts)]
    return sorted(found, key=lambda place: (-place["count"], place["place"]))
