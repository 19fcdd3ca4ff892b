"""Keeping guests' photos from relatives until their owner lets an album share them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db.models import QuerySet

from albums.models import AlbumPhoto, Photo
from albums.sharing.models import Unapproved

_withholding = ContextVar("withholding", default=False)


@contextmanager
def withholding() -> Iterator[None]:
    """Photos made inside are marked by the transaction that makes them, so they never show."""
    token = _withholding.set(True)
    try:
        yield
    finally:
        _withholding.reset(token)


def mark_unapproved(instance: Photo, created: bool, **_: Any) -> None:
    if created and _withholding.get():
        Unapproved.objects.create(photo=instance)


def release_granted(entries: QuerySet[AlbumPhoto]) -> None:
    Unapproved.objects.filter(photo__in=entries.exclude(granted_at=None).values("photo")).delete()
