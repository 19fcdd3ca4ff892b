"""Keeping one of several alike photos, with everything that was attached to the others."""

import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import User
from accounts.text import fold
from albums import renditions, sandbox, storage
from albums.browsing.changes import TIMES, Details, details_of
from albums.browsing.duplicates import reviewable_photos
from albums.browsing.edits import apply_details, require_all
from albums.browsing.models import Edit
from albums.media.motion import extract_clip
from albums.models import Album, MediaFile, Photo
from albums.trash import restore_photos, trash_photos
from albums.visibility import own_photos

# Relations of a photo whose rows the keeper gets copies of. Named, since later apps add some.
COPIED = ("album_entries", "favourites", "likes", "event_labels")
# From least to most trusted; every other source of a date lies between the last two.
_DATE_TRUST = {"": 0, "modified": 1, "filename": 2, "user": 4}


Gains = dict[str, list[Any]]
"""The ids of the rows that the keeper got from one other photo, or that changed for it, by kind."""


def merge_photos(user: User, keep: UUID, ids: Collection[UUID]) -> Edit:
    """The others go to the trash as they are. The edit holds all that changed for the keeper."""
    photos = require_all(reviewable_photos(user), {keep, *ids})
    kept = photos.filter(id=keep)
    keeper, others = kept.get(), list(photos.exclude(id=keep).order_by("timeline_at", "id"))
    if not others:
        raise ValidationError("Name at least one photo beside the one to keep.")
    # The only copy that can still be read must not be the one to go.
    renditions.readable_path(keeper.original)
    moving = None if keeper.has_motion else next((p for p in others if p.has_motion), None)
    with _clip_of(moving) if moving else nullcontext() as clip, transaction.atomic():
        gains = {str(other.id): _carry_relations(keeper, other) for other in others}
        if moving and clip:
            clip.pk, clip.photo = None, keeper
            clip.save()
            kept.update(has_motion=True)
            gains[str(moving.id)]["clips"] = [clip.id]
        edit = apply_details(user, kept, lambda photo: _merged_details([photo, *others]))
        edit.merge = {"keep": keep, "gains": gains}
        edit.save(update_fields=["merge"])
        trash_photos(user, [photo.id for photo in others])
    return edit


def unmerge_photos(user: User, keep: UUID, gains: dict[str, Gains]) -> list[UUID]:
    """Restore the others, and return their ids. What came from one since deleted has to stay."""
    others = list(own_photos(user).filter(id__in=list(gains)).select_for_update())
    if keeper := own_photos(user).filter(id=keep).first():
        for other in others:
            _return_relations(keeper, other, gains[str(other.id)])
            _drop_clips(keeper, gains[str(other.id)].get("clips", []))
    restored = [other.id for other in others]
    restore_photos(user, restored)
    return restored


def _merged_details(photos: list[Photo]) -> Details:
    """The first photo's details come first. Face boxes are its own, as the others' may not fit."""
    each = [details_of(photo) for photo in photos]
    dated = max(each, key=lambda details: _DATE_TRUST.get(details["date_source"], 3))
    placed = next((details for details in each if details["lat"] is not None), each[0])
    keywords: dict[str, str] = {}
    people: dict[str, list[Any]] = {}
    for details in each:
        for name in details["keywords"]:
            keywords.setdefault(fold(name), name)
        for name, box in details["people"]:
            people.setdefault(name, [name, box if details is each[0] else None])
    return {
        **{name: dated[name] for name in (*TIMES, "offset_minutes", "date_source")},
        **{name: placed[name] for name in ("lat", "lon")},
        "caption": "\n".join(dict.fromkeys(photo.caption for photo in photos if photo.caption)),
        "rating": max(photo.rating or 0 for photo in photos) or None,
        "keywords": list(keywords.values()),
        "people": list(people.values()),
    }


def _carry_relations(keeper: Photo, other: Photo) -> Gains:
    gains = {}
    for name in COPIED:
        own = getattr(keeper, name)
        had, rows = list(own.values_list("id", flat=True)), list(getattr(other, name).all())
        for row in rows:
            row.pk, row.photo = None, keeper
        own.model.objects.bulk_create(rows, ignore_conflicts=True)
        gains[name] = list(own.exclude(id__in=had).values_list("id", flat=True))
    # Where both were in one album, the keeper takes the firmer of their places in it.
    entries, theirs = keeper.album_entries, other.album_entries
    granted = theirs.exclude(granted_at=None)
    waiting = entries.filter(granted_at=None, declined=False, album__in=granted.values("album"))
    since = Subquery(granted.filter(album=OuterRef("album")).values("granted_at"))
    found = entries.filter(automatic=True, album__in=theirs.filter(automatic=False).values("album"))
    return gains | {
        "granted": _update(waiting, granted_at=since),
        "pinned": _update(found, automatic=False),
        "comments": _update(other.comments.all(), photo=keeper),
        "covers": _update(Album.objects.filter(cover=other), cover=keeper),
    }


def _update(rows: QuerySet[Any], **changes: Any) -> list[Any]:
    ids = list(rows.values_list("id", flat=True))
    rows.update(**changes)
    return ids


def _return_relations(keeper: Photo, other: Photo, gains: Gains) -> None:
    for name in COPIED:
        getattr(keeper, name).filter(id__in=gains[name]).delete()
    keeper.album_entries.filter(id__in=gains["granted"]).update(granted_at=None)
    keeper.album_entries.filter(id__in=gains["pinned"]).update(automatic=True)
    keeper.comments.filter(id__in=gains["comments"]).update(photo=other)
    Album.objects.filter(id__in=gains["covers"], cover=keeper).update(cover=other)


def _drop_clips(keeper: Photo, ids: list[int]) -> None:
    for clip in keeper.files.filter(id__in=ids):
        clip.delete()
        keeper.has_motion = False
        keeper.save(update_fields=["has_motion"])
        transaction.on_commit(partial(storage.remove_if_unused, clip.sha256))
        transaction.on_commit(partial(storage.remove_derived, keeper.id, "video-*"))


@contextmanager
def _clip_of(moving: Photo) -> Iterator[MediaFile]:
    """Its bytes are safe while the context lasts."""
    if clip := moving.files.filter(role=MediaFile.Role.MOTION).first():
        yield clip
    else:
        embedded = sandbox.run(extract_clip, renditions.readable_path(moving.original))
        with storage.receive(io.BytesIO(embedded)) as file, storage.content_lock(file.sha256):
            storage.keep(file)
            facts = {"sha256": file.sha256, "size": file.size, "mime": "video/mp4"}
            yield MediaFile(
                role=MediaFile.Role.MOTION, name=f"{moving.filename[:250]}.mp4", **facts
            )
