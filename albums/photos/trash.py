"""The trash, from which a photo can be restored for 30 days."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from albums import storage
from albums.models import MediaFile, Photo
from albums.visibility import own_photos

KEPT_FOR = timedelta(days=30)
DELETED_AT_ONCE = 200


def restore_photos(user: User, ids: Iterable[UUID]) -> None:
    own_photos(user).filter(id__in=ids).update(trashed_at=None)


def trash_of(user: User) -> QuerySet[Photo]:
    return own_photos(user).filter(trashed_at__isnull=False)


def purge_expired(**_: Any) -> None:
    delete_forever(Photo.objects.filter(trashed_at__lt=timezone.now() - KEPT_FOR))


def delete_forever(photos: QuerySet[Photo]) -> int:
    """Returns how many went. A file stays if it is in a user's folder or another photo has it."""
    ids, deleted = list(photos.values_list("id", flat=True)), 0
    for at in range(0, len(ids), DELETED_AT_ONCE):
        with transaction.atomic():
            # Asked again under a lock, so that a photo restored meanwhile is spared.
            batch = photos.filter(id__in=ids[at : at + DELETED_AT_ONCE])
            going = list(batch.select_for_update(of=["self"]).values_list("id", flat=True))
            kept_by_us = MediaFile.objects.filter(photo__in=going, source_path="")
            hashes = set(kept_by_us.values_list("sha256", flat=True))
            Photo.objects.filter(id__in=going).delete()
            transaction.on_commit(partial(_remove_files, going, hashes))
        deleted += len(going)
    return deleted


def _remove_files(photo_ids: list[UUID], hashes: set[str]) -> None:
    for sha256 in hashes:
        storage.remove_if_unused(sha256)
    for photo_id in photo_ids:
        storage.remove_derived(photo_id)
