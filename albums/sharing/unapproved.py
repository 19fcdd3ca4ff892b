"""Keeping guests' photos from relatives until their owner lets an album share them."""

from django.db.models import QuerySet

from albums.models import AlbumPhoto, Photo
from albums.sharing.models import Unapproved


def withhold(photo: Photo) -> None:
    """Call in the transaction that adds a guest's file, so that it never shows."""
    Unapproved.objects.get_or_create(photo=photo)
    # Half of a Live Photo joins its other half, which may be shared already.
    photo.album_entries.update(granted_at=None)


def release_granted(entries: QuerySet[AlbumPhoto]) -> None:
    Unapproved.objects.filter(photo__in=entries.exclude(granted_at=None).values("photo")).delete()
