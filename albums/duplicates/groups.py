"""Near-duplicates and bursts among a user's own photos, for the user to review."""

from collections.abc import Collection
from typing import Any
from uuid import UUID, uuid4

import numpy as np
from django.db import transaction
from django.db.models import CharField, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast, Substr
from PIL.Image import Image

from accounts.models import User
from albums.duplicates import fingerprints
from albums.editing.edits import require_all
from albums.editing.history.aspect import Change
from albums.editing.history.log import record
from albums.editing.history.relations import KEPT_WITH
from albums.editing.models import Edit, Look
from albums.media.sidecar_names import is_edited_copy
from albums.models import MediaFile, Photo
from albums.photos.tiles import Tile, tiles
from albums.visibility import APPROVED, ON_SHOW, SETTLED, own_photos
from common.batches import batches

LARGEST_GROUP = 100
SECONDS_A_DAY = 86400
# Only a shutter makes a burst. Other times tell when a file was saved, scanned or uploaded.
_SHOT_THEN = Q(date_source="exif") | ~Q(model="") & ~Q(date_source__in=["", "modified"])
# Photos that were all given one time, as a box of scans is, differ by a rank in `timeline_at`.
_OWN_TIME = Q(timeline_at=F("taken_local"))
_REVIEWABLE = ON_SHOW & SETTLED & APPROVED & Q(kind=Photo.Kind.PHOTO)


def measure_look(*, photo: Photo, image: Image, **_: Any) -> None:
    look = Look(
        photo=photo,
        fingerprint=fingerprints.fingerprint(image),
        clarity=fingerprints.clarity(image),
    )
    Look.objects.bulk_create(
        [look],
        update_conflicts=True,
        unique_fields=["photo"],
        update_fields=["fingerprint", "clarity", "matched"],
    )


def compare_again_if_redated(
    instance: Photo, created: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    if not created and (update_fields is None or update_fields & {"timeline_at", "date_source"}):
        Look.objects.filter(photo=instance).exclude(matched=None).update(matched=None)


def reviewable_photos(user: User) -> QuerySet[Photo]:
    return own_photos(user).filter(_REVIEWABLE)


def list_duplicates(user: User, offset: int, limit: int) -> dict[str, Any]:
    """A page of groups, newest first, each with its best photo named."""
    groups = _groups_to_review(user)
    page = groups[offset : offset + limit]
    original = MediaFile.objects.filter(photo=OuterRef("pk"), role=MediaFile.Role.ORIGINAL)
    photos = reviewable_photos(user).filter(look__in=[look for group in page for look in group])
    photos = photos.annotate(size=Subquery(original.values("size")[:1]))
    rows = tiles(photos, user, "size", "look", "look__clarity")
    by_look = {row.pop("look"): row for row in rows}
    found = [[by_look[look] for look in reversed(group) if look in by_look] for group in page]
    results = [{"best": _best(group)["id"], "photos": group} for group in found if len(group) > 1]
    return {"count": len(groups), "results": results}


def keep_all(user: User, ids: Collection[UUID], kept: bool) -> Edit:
    """Remember, or forget, that these photos are not duplicates."""
    require_all(own_photos(user), ids)
    mark = str(uuid4()) if kept else None
    return record(user, (Change(KEPT_WITH.name, id, "set", mark) for id in set(ids)))


def _groups_to_review(user: User) -> list[list[int]]:
    """Most photos are like no other. They are left unread until there is a new one to compare."""
    reviewable = reviewable_photos(user)
    # With a subquery, so that the index of `matched` leads and not the user's photos.
    looks = Look.objects.filter(Exists(reviewable.filter(id=OuterRef("photo"))))
    if looks.filter(matched=None).exists():
        _compare_all(user)
    # SQLite uses no index for a bare boolean column, which is what `matched=True` gives.
    matched = looks.filter(matched__in=[True])
    kept_with = dict(matched.exclude(kept_with=None).values_list("id", "kept_with"))
    groups = [
        part.tolist()
        for group in _alike(_read(Photo.objects.filter(id__in=matched.values("photo"))))
        for part in np.array_split(group, -(-len(group) // LARGEST_GROUP))
    ]
    return [group for group in groups if len({kept_with.get(look, look) for look in group}) > 1]


def _compare_all(user: User) -> None:
    rows = _read(reviewable_photos(user).filter(look__isnull=False))
    alike = {look for group in _alike(rows) for look in group.tolist()}
    matched = [row[0] for row in rows if row[0] in alike and not row[-1]]
    alone = [row[0] for row in rows if row[-1] is None and row[0] not in alike]
    left_out = own_photos(user).exclude(_REVIEWABLE)
    with transaction.atomic():
        Look.objects.filter(photo__in=left_out).exclude(matched=None).update(matched=None)
        for ids in batches(matched):
            Look.objects.filter(id__in=ids).update(matched=True)
        for ids in batches(alone):
            # Never over a match that a later comparison has found meanwhile.
            Look.objects.filter(id__in=ids).exclude(matched=True).update(matched=False)


def _read(photos: QuerySet[Photo]) -> list[tuple[Any, ...]]:
    # Times and ids that Django need not convert make this read three times as fast.
    when = Substr(Cast("timeline_at", CharField()), 1, 19)
    columns = ("look", "look__fingerprint", when, "shot_then", "filename", "look__matched")
    return list(photos.annotate(shot_then=_SHOT_THEN & _OWN_TIME).values_list(*columns))


def _alike(rows: list[tuple[Any, ...]]) -> list[np.ndarray]:
    """The ids of the looks in each group, newest first."""
    if not rows:
        return []
    looks, prints, times, shot_then, names, _ = zip(*rows, strict=True)
    seconds = np.array(times, "datetime64[s]").astype(float)
    order = np.lexsort((looks, -seconds))
    seconds[np.logical_not(shot_then)] = np.nan
    # A date with no time of day, as in the names of WhatsApp's files, makes no burst either.
    seconds[seconds % SECONDS_A_DAY == 0] = np.nan
    bits = np.frombuffer(b"".join(prints), np.uint8).reshape(len(rows), -1)
    ids = np.array(looks)[order]
    groups = []
    for group in fingerprints.alike_groups(bits[order], seconds[order]):
        # An edit was made on purpose, so neither it nor its original is one too many.
        edited = np.array([is_edited_copy(names[at]) for at in order[group]])
        groups += [ids[part] for part in (group[edited], group[~edited]) if len(part) > 1]
    return groups


def _best(group: list[Tile]) -> Tile:
    """Of those at full size, a favourite; else the clearest; else the least compressed."""
    clarity = {tile["id"]: tile.pop("look__clarity") for tile in group}
    largest = max(tile["width"] * tile["height"] for tile in group)
    group = [tile for tile in group if tile["width"] * tile["height"] >= 0.9 * largest]
    group = [tile for tile in group if tile["favourite"]] or group
    clearest = max(clarity[tile["id"]] for tile in group)
    group = [tile for tile in group if clarity[tile["id"]] >= 0.95 * clearest]
    return max(group, key=lambda tile: tile["size"])
