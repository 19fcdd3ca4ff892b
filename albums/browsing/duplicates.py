"""Near-duplicates and bursts among a user's own photos, for the user to review."""

from collections.abc import Collection
from typing import Any
from uuid import UUID, uuid4

import numpy as np
from django.db.models import CharField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Cast, Substr
from django.dispatch import receiver
from PIL.Image import Image

from accounts.models import User
from albums.browsing import likeness
from albums.browsing.edits import require_all
from albums.browsing.models import Look
from albums.models import MediaFile, Photo
from albums.signals import pixels_changed
from albums.tiles import Tile, tiles
from albums.visibility import ON_SHOW, own_photos

LARGEST_GROUP = 100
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
        update_fields=["fingerprint", "clarity"],
    )


def reviewable_photos(user: User) -> QuerySet[Photo]:
    return own_photos(user).filter(ON_SHOW, kind=Photo.Kind.PHOTO)


def list_duplicates(user: User, offset: int, limit: int) -> dict[str, Any]:
    """A page of groups, newest first, each with its best photo named."""
    groups = _groups_of_looks(user)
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


def _groups_of_looks(user: User) -> list[list[int]]:
    # Times and ids that Django need not convert make this read three times as fast.
    when = Substr(Cast("timeline_at", CharField()), 1, 19)
    photos = reviewable_photos(user).filter(look__isnull=False)
    rows = list(photos.values_list("look", "look__fingerprint", when, "date_source"))
    if not rows:
        return []
    looks, prints, times, sources = zip(*rows, strict=True)
    seconds = np.array(times, "datetime64[s]").astype(float)
    order = np.lexsort((looks, -seconds))
    seconds[[source in _NOT_CAPTURE for source in sources]] = np.nan
    bits = np.frombuffer(b"".join(prints), np.uint8).reshape(len(rows), -1)
    ids = np.array(looks)[order]
    marked = Look.objects.filter(kept_with__isnull=False, photo__owner=user)
    kept_with = dict(marked.values_list("id", "kept_with"))
    groups = [
        ids[part].tolist()
        for group in likeness.alike_groups(bits[order], seconds[order])
        for part in np.array_split(group, -(-len(group) // LARGEST_GROUP))
    ]
    return [group for group in groups if len({kept_with.get(look, look) for look in group}) > 1]


def _best(group: list[Tile]) -> Tile:
    """A favourite; else, of those at full size, the clearest; else the least compressed."""
    clarity = {tile["id"]: tile.pop("look__clarity") for tile in group}
    group = [tile for tile in group if tile["favourite"]] or group
    largest = max(tile["width"] * tile["height"] for tile in group)
    group = [tile for tile in group if tile["width"] * tile["height"] >= 0.9 * largest]
    clearest = max(clarity[tile["id"]] for tile in group)
    group = [tile for tile in group if clarity[tile["id"]] >= 0.95 * clearest]
    return max(group, key=lambda tile: tile["size"])
