"""Keeping guests' photos from relatives until their owner lets an album share them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db.models import QuerySet

from albums.models import AlbumPhoto, MediaFile
from albums.sharing.models import Unapproved

_withholding = ContextVar("withholding", default=False)


@contextmanager
def withholding() -> Iterator[None]:
    """Files added inside are withheld by the transaction that adds them, so they never show."""
    token = _withholding.set(True)
    try:
        yield
    finally:
        _withholding.reset(token)


def withhold_photo(instance: MediaFile, created: bool, **_: Any) -> None:
    if created and _withholding.get():
        Unapproved.objects.get_or_create(photo_id=instance.photo_id)
        # Half of a Live Photo joins its other half, which may be shared already.
        AlbumPhoto.objects.filter(photo_id=instance.photo_id).update(granted_at=None)


def release_granted(entries: QuerySet[AlbumPhoto]) -> None:
    Unapproved.objects.filter(photo__in=entries.exclude(granted_at=None).values("photo")).delete()
