"""Keeping one of several alike photos, with everything that was attached to the others."""

import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import User
from accounts.text import fold
from albums import renditions, sandbox, storage
from albums.browsing.changes import TIMES, Details, details_of
from albums.browsing.duplicates import reviewable_photos
from albums.browsing.edits import apply_details, require_all
from albums.browsing.models import Edit
from albums.media.motion import extract_clip
from albums.models import Album, AlbumPhoto, MediaFile, Photo
from albums.trash import trash_photos

# Relations of a photo whose rows the keeper gets copies of. Named, since later apps add some.
COPIED = ("album_entries", "favourites", "likes", "event_labels")
# From least to most trusted; every other source of a date lies between the last two.
_DATE_TRUST = {"": 0, "modified": 1, "filename": 2, "user": 4}


def merge_photos(user: User, keep: UUID, ids: Collection[UUID]) -> Edit:
    """The others go to the trash as they are. The edit holds what the keeper's details were."""
    photos = require_all(reviewable_photos(user), {keep, *ids})
    kept = photos.filter(id=keep)
    keeper, others = kept.get(), list(photos.exclude(id=keep).order_by("timeline_at", "id"))
    if not others:
        raise ValidationError("Name at least one photo beside the one to keep.")
    # The only copy that can still be read must not be the one to go.
    renditions.readable_path(keeper.original)
    with _clip_for(keeper, others) as clip, transaction.atomic():
        if clip:
            clip.pk, clip.photo = None, keeper
            clip.save()
            kept.update(has_motion=True)
        _carry_relations(keeper, others)
        edit = apply_details(user, kept, lambda photo: _merged_details([photo, *others]))
        trash_photos(user, [photo.id for photo in others])
    return edit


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


def _carry_relations(keeper: Photo, others: list[Photo]) -> None:
    for name in COPIED:
        model = getattr(keeper, name).model
        rows = list(model.objects.filter(photo__in=others))
        for row in rows:
            row.pk, row.photo = None, keeper
        model.objects.bulk_create(rows, ignore_conflicts=True)
    # Where several were in one album, the keeper takes the firmest of their places in it.
    for entry in AlbumPhoto.objects.filter(photo__in=others):
        own = keeper.album_entries.filter(album_id=entry.album_id)
        if entry.granted_at:
            own.filter(granted_at=None, declined=False).update(granted_at=entry.granted_at)
        if not entry.automatic:
            own.update(automatic=False)
    keeper.comments.model.objects.filter(photo__in=others).update(photo=keeper)
    Album.objects.filter(cover__in=others).update(cover=keeper)


@contextmanager
def _clip_for(keeper: Photo, others: list[Photo]) -> Iterator[MediaFile | None]:
    """A motion clip for a keeper that has none. Its bytes are safe while the context lasts."""
    moving = None if keeper.has_motion else next((p for p in others if p.has_motion), None)
    if moving is None:
        yield None
    elif clip := moving.files.filter(role=MediaFile.Role.MOTION).first():
        yield clip
    else:
        embedded = sandbox.run(extract_clip, renditions.readable_path(moving.original))
        with storage.receive(io.BytesIO(embedded)) as file, storage.content_lock(file.sha256):
            storage.keep(file)
            facts = {"sha256": file.sha256, "size": file.size, "mime": "video/mp4"}
            yield MediaFile(
                role=MediaFile.Role.MOTION, name=f"{moving.filename[:250]}.mp4", **facts
            )
