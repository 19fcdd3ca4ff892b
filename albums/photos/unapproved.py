"""Keeping guests' photos from relatives until their owner approves them.

A `GuestFile` says for good where a file came from. `Unapproved` marks the photos that are held
back just now, and so never one that an album shares.
"""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from albums.models import AlbumPhoto, GuestFile, MediaFile, Photo, Unapproved
from albums.visibility import APPROVED, ON_SHOW, own_photos

IN_QUESTION = Q(id__in=GuestFile.objects.filter(kept=False).values("file__photo"))
GRANTED = Q(Exists(AlbumPhoto.objects.filter(photo=OuterRef("pk")).exclude(granted_at=None)))


def withhold(photo: Photo) -> None:
    """Call in the transaction that adds a guest's file to the photo, so that it never shows."""
    newest = photo.files.exclude(role=MediaFile.Role.SIDECAR).latest("id")
    GuestFile.objects.get_or_create(file=newest)
    Unapproved.objects.get_or_create(photo=photo)
    # Half of a Live Photo joins its other half, which may be shared already.
    photo.album_entries.update(granted_at=None)


def release_granted(entries: QuerySet[AlbumPhoto]) -> None:
    Unapproved.objects.filter(photo__in=entries.exclude(granted_at=None).values("photo")).delete()


def withhold_again(photo_ids: Collection[UUID]) -> None:
    """An approval is taken back. It holds if another album has one too, or the photo was kept."""
    photos = Photo.objects.filter(IN_QUESTION & ~GRANTED, id__in=photo_ids)
    marks = [Unapproved(photo_id=id) for id in photos.values_list("id", flat=True)]
    Unapproved.objects.bulk_create(marks, ignore_conflicts=True)


def unapproved_photos(user: User) -> QuerySet[Photo]:
    marked = Unapproved.objects.values("photo")
    return own_photos(user).filter(ON_SHOW, id__in=marked)


def guest_origin(user: User, photo: Photo) -> dict[str, bool]:
    files = GuestFile.objects.filter(file__photo=photo, file__photo__owner=user)
    unapproved = Unapproved.objects.filter(photo=photo)
    return {"from_guest": files.exists(), "unapproved": unapproved.exists()}


def resting_on_albums(photos: QuerySet[Photo]) -> list[str]:
    """Guests' photos, but for those whose approval has outlived its album."""
    resting = photos.filter(IN_QUESTION, ~APPROVED | GRANTED)
    return [str(photo_id) for photo_id in resting.values_list("id", flat=True)]


def settle_approvals(
    entries: QuerySet[AlbumPhoto], photo_ids: Collection[UUID], given_before: datetime
) -> None:
    """After an undo, which may have brought back approvals or ended those of these photos."""
    # An old approval does not cover what a guest has added to the photo since.
    sent_since = GuestFile.objects.filter(at__gt=given_before).values("file__photo")
    waiting = Unapproved.objects.filter(photo__in=sent_since).values("photo")
    entries.filter(photo__in=waiting).update(granted_at=None)
    release_granted(entries)
    withhold_again(photo_ids)


@transaction.atomic
def keep_from_guests(photos: QuerySet[Photo], kept: bool) -> None:
    """Approve photos for the library alone, or take that back. No album shares them for it."""
    GuestFile.objects.filter(file__photo__in=photos).update(kept=kept)
    if kept:
        Unapproved.objects.filter(photo__in=photos).delete()
    else:
        withhold_again(list(photos.values_list("id", flat=True)))
