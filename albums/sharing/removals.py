"""Taking photos out of an album, and putting them back as they were."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.http import Http404
from django.utils import timezone

from accounts.models import User
from albums.models import AlbumPhoto
from albums.models.album import Role
from albums.sharing.albums import allows, locked_album, role_in
from albums.sharing.models import Removal
from albums.sharing.roles import end_grants_of_departed
from albums.visibility import visible_photos

# An undo brings back a relative's consent too, which must not lie in wait for long.
UNDO_WITHIN = timedelta(minutes=10)
_COLUMNS = ("position", "added_by_id", "granted_at", "declined", "automatic")


@transaction.atomic
def remove_from_album(user: User, album_id: UUID, photo_ids: list[UUID]) -> None:
    """Editors remove any photo; others their own, and what they added. Other copies go too."""
    album = locked_album(user, album_id, Role.VIEWER)
    removable = album.entries.filter(Exists(visible_photos(user).filter(id=OuterRef("photo"))))
    if not allows(role_in(album, user), Role.EDITOR):
        removable = removable.filter(Q(photo__owner=user) | Q(added_by=user))
    named = removable.filter(photo__in=photo_ids)
    if named.count() < len(set(photo_ids)):
        raise Http404
    going = removable.filter(photo__sha256__in=named.values("photo__sha256"))
    removals = [
        Removal(album=album, by=user, photo_id=entry.pop("photo"), entry=entry)
        for entry in going.values("photo", *_COLUMNS)
    ]
    # A guest or a merge may have brought a photo back since an earlier removal.
    album.removals.filter(photo__in=going.values("photo")).delete()
    Removal.objects.bulk_create(removals, ignore_conflicts=True)
    going.delete()


@transaction.atomic
def undo_removal(user: User, album_id: UUID, photo_ids: list[UUID]) -> None:
    album = locked_album(user, album_id, Role.VIEWER)
    recent = album.removals.filter(by=user, at__gt=timezone.now() - UNDO_WITHIN)
    named = recent.filter(photo__in=photo_ids)
    if named.count() < len(set(photo_ids)):
        raise Http404
    removals = recent.filter(photo__sha256__in=named.values("photo__sha256"))
    entries = [AlbumPhoto(album=album, photo_id=r.photo_id, **r.entry) for r in removals]
    AlbumPhoto.objects.bulk_create(entries, ignore_conflicts=True)
    removals.delete()
    end_grants_of_departed(album)
