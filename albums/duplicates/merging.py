"""Keeping one of several alike photos, with everything that was attached to the others."""

import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import User
from albums import sandbox, storage
from albums.duplicates.groups import reviewable_photos
from albums.editing.edits import require_all, trashing
from albums.editing.history.aspect import Change
from albums.editing.history.log import ASPECTS, record_from
from albums.editing.history.relations import CLIP
from albums.editing.models import Edit
from albums.media.motion import extract_clip
from albums.models import MediaFile, Photo
from albums.photos import renditions


def merge_photos(user: User, keep: UUID, ids: Collection[UUID]) -> Edit:
    """Each aspect says what the keeper gains. The others go to the trash."""
    photos = require_all(reviewable_photos(user), {keep, *ids})
    keeper = photos.get(id=keep)
    others = list(photos.exclude(id=keep).order_by("timeline_at", "id"))
    if not others:
        raise ValidationError("Name at least one photo beside the one to keep.")
    # The only copy that can still be read must not be the one to go.
    renditions.readable_path(keeper.original)
    moving = None if keeper.has_motion else next((p for p in others if p.has_motion), None)
    with _clip_of(moving) if moving else nullcontext() as clip, transaction.atomic():
        # Asked again under a lock, or two merges at once could each trash the other's keeper.
        locked = Photo.objects.filter(id__in=[keep, *ids]).order_by("id")
        list(locked.select_for_update(no_key=True))
        require_all(photos, {keep, *ids})
        changes = {other.id: _given_up(keeper, other) for other in others}
        if moving and clip:
            changes[moving.id].append(Change(CLIP.name, keep, "fill", CLIP.value(clip)))
        return record_from(user, changes, merge={"keep": keep, "ids": list(changes)})


def _given_up(keeper: Photo, other: Photo) -> list[Change]:
    carried = [change for aspect in ASPECTS.values() for change in aspect.carry(keeper, other)]
    return [*carried, *trashing([other.id], True)]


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
