"""Near-duplicates and bursts among a user's own photos, for the user to review."""

from collections.abc import Collection
from typing import Any
from uuid import UUID, uuid4

import numpy as np
from django.db import transaction
from django.db.models import CharField, Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Cast, Substr
from django.db.models.signals import post_save
from django.dispatch import receiver
from PIL.Image import Image

from accounts.models import User
from albums.browsing import likeness
from albums.browsing.edits import require_all
from albums.browsing.models import Look
from albums.models import MediaFile, Photo
from albums.sharing.albums import batches
from albums.signals import pixels_changed
from albums.tiles import Tile, tiles
from albums.visibility import APPROVED, ON_SHOW, own_photos

LARGEST_GROUP = 100
SECONDS_A_DAY = 86400
# A file's own time says when it was copied, and makes no burst.
_NOT_CAPTURE = ("", "modified")


@receiver(pixels_changed)
def measure_look(*, photo: Photo, image: Image, **_: Any) -> None:
    look = Look(
        photo=photo, fingerprint=likeness.fingerprint(image), clarity=likeness.clarity(image)
    )
    Look.objects.bulk_create(
        [look],
        update_conflicts=True,
        unique_fields=["photo"],
        update_fields=["fingerprint", "clarity", "matched"],
    )


@receiver(post_save, sender=Photo)
def compare_again_if_redated(
    instance: Photo, created: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    if not created and (update_fields is None or update_fields & {"timeline_at", "date_source"}):
        Look.objects.filter(photo=instance).exclude(matched=None).update(matched=None)


def reviewable_photos(user: User) -> QuerySet[Photo]:
    return own_photos(user).filter(ON_SHOW, APPROVED, kind=Photo.Kind.PHOTO)


def list_duplicates(user: User, offset: int, limit: int) -> dict[str, Any]:
    """A page of groups, newest first, each with its best photo named."""
    groups = _groups_to_review(user)
    page = groups[offset : offset + limit]
    original = MediaFile.objects.filter(photo=OuterRef("pk"), role=MediaFile.Role.ORIGINAL)
    photos = reviewable_photos(user).filter(look__in=[look for group in page for look in group])
    photos = photos.annotate(
        size=Subquery(original.values("size")[:1]),
    )
    rows = tiles(photos, user, "size", "look", "look__clarity")
    by_look = {row.pop("look"): row for row in rows}
    found = [[by_look[look] for look in reversed(group) if look in by_look] for group in page]
    results = [{"best": _best(group)["id"], "photos": group} for group in found if len(group) > 1]
    return {"count": len(groups), "results": results}


def keep_all(user: User, ids: Collection[UUID], kept: bool) -> None:
    """Remember, or forget, that these photos are not duplicates."""
    photos = require_all(own_photos(user), ids)
    Look.objects.filter(photo__in=photos).update(kept_with=uuid4() if kept else None)


def _groups_to_review(user: User) -> list[list[int]]:
    """Most photos are like no other. They are left unread until there is a new one to compare."""
    # As a subquery, so that the index of `matched` leads and not the user's photos.
    looks = Look.objects.filter(Exists(reviewable_photos(user).filter(id=OuterRef("photo"))))
    if looks.filter(matched=None).exists():
        _compare_all(user)
    # SQLite uses no index for a bare boolean column, which is what `matched=True` gives.
    matched = looks.filter(matched__in=[True])
    kept_with = dict(matched.exclude(kept_with=None).values_list("id", "kept_with"))
    groups = [
        part.tolist()
        for group in _alike(_read(matched))
        for part in np.array_split(group, -(-len(group) // LARGEST_GROUP))
    ]
    return [group for group in groups if len({kept_with.get(look, look) for look in group}) > 1]


def _compare_all(user: User) -> None:
    reviewable = reviewable_photos(user)
    rows = _read(Look.objects.filter(photo__in=reviewable))
    alike = {look for group in _alike(rows) for look in group.tolist()}
    was = {row[0]: row[-1] for row in rows}
    with transaction.atomic():
        left_out = own_photos(user).exclude(id__in=reviewable.values("id"))
        Look.objects.filter(photo__in=left_out).exclude(matched=None).update(matched=None)
        for ids in batches(look for look in alike if not was[look]):
            Look.objects.filter(id__in=ids).update(matched=True)
        for ids in batches(look for look in was if was[look] is None and look not in alike):
            Look.objects.filter(id__in=ids, matched=None).update(matched=False)


def _read(looks: QuerySet[Look]) -> list[tuple[Any, ...]]:
    # Times that Django need not convert make this read three times as fast.
    when = Substr(Cast("photo__timeline_at", CharField()), 1, 19)
    return list(looks.values_list("id", "fingerprint", when, "photo__date_source", "matched"))


def _alike(rows: list[tuple[Any, ...]]) -> list[np.ndarray]:
    """The ids of the looks in each group, newest first."""
    if not rows:
        return []
    looks, prints, times, sources, _ = zip(*rows, strict=True)
    seconds = np.array(times, "datetime64[s]").astype(float)
    order = np.lexsort((looks, -seconds))
    seconds[[source in _NOT_CAPTURE for source in sources]] = np.nan
    # A date with no time of day, as in the names of WhatsApp's files, makes no burst either.
    seconds[seconds % SECONDS_A_DAY == 0] = np.nan
    bits = np.frombuffer(b"".join(prints), np.uint8).reshape(len(rows), -1)
    ids = np.array(looks)[order]
    return [ids[group] for group in likeness.alike_groups(bits[order], seconds[order])]


def _best(group: list[Tile]) -> Tile:
    """A favourite; else, of those at full size, the clearest; else the least compressed."""
    clarity = {tile["id"]: tile.pop("look__clarity") for tile in group}
    group = [tile for tile in group if tile["favourite"]] or group
    largest = max(tile["width"] * tile["height"] for tile in group)
    group = [tile for tile in group if tile["width"] * tile["height"] >= 0.9 * largest]
    clearest = max(clarity[tile["id"]] for tile in group)
    group = [tile for tile in group if clarity[tile["id"]] >= 0.95 * clearest]
    return max(group, key=lambda tile: tile["size"])
