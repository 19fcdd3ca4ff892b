"""What a link lets a guest do."""

from collections.abc import Iterator
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from albums import storage
from albums.albums.contents import next_position
from albums.importing.ingest import Arrival, take_in
from albums.links.models import Link
from albums.media.types import OverQuota
from albums.models import Album, Photo
from albums.photos.quota import check_quota
from albums.photos.tiles import Tile
from albums.photos.trash import trash_of
from albums.sharing.models import GuestUpload

# All that a guest learns about a photo.
GUEST_FIELDS = (
    *("id", "kind", "width", "height", "taken_local", "timeline_at"),
    *("color", "duration", "has_motion", "revision"),
)


def live_link(token: str) -> Link:
    """Unknown, revoked and expired links are answered alike."""
    links = Link.objects.filter(album__owner__is_active=True).select_related("album__owner")
    link = get_object_or_404(links, token=token)
    if not link.is_live:
        raise Http404
    return link


def neutral_name(photo_id: UUID) -> str:
    return f"photo-{photo_id.hex[:8]}"


def guest_tiles(photos: QuerySet[Photo]) -> Iterator[Tile]:
    for tile in photos.values(*GUEST_FIELDS):
        yield {**tile, "filename": neutral_name(tile["id"]), "favourite": False, "mine": False}


def room_left(link: Link) -> int:
    return max(link.upload_quota_bytes - link.uploaded_bytes, 0)


def check_room(fits: object) -> None:
    if not fits:
        raise ValidationError("This link has no room for the file. Ask whoever sent it to you.")


def receive_from_guest(link: Link, incoming: storage.Incoming, filename: str) -> None:
    """The photo becomes the album owner's, and waits for their approval.

    So the guest sees the same, and is charged the same, whether or not the owner had it already.
    """
    this, album, owner = Link.objects.filter(id=link.id), link.album, link.album.owner
    check_room(_fits_quota(owner, incoming.size))
    with_room = this.filter(upload_quota_bytes__gte=F("uploaded_bytes") + incoming.size)
    check_room(with_room.update(uploaded_bytes=F("uploaded_bytes") + incoming.size))
    try:
        arrival = Arrival(incoming, filename, from_guest=True)
        photo = _in_trash(owner, incoming) or take_in(owner, arrival).photo
    except Exception:
        this.update(uploaded_bytes=F("uploaded_bytes") - incoming.size)
        raise
    _offer(album, photo)


@transaction.atomic
def _offer(album: Album, photo: Photo) -> None:
    """Put the photo under Review, unless the album shows it. An earlier answer does not count."""
    if not Album.objects.select_for_update().filter(id=album.id):
        return
    now = timezone.now()
    # Its time in the trash starts anew, lest it be purged before the owner has looked.
    in_trash = bool(trash_of(album.owner).filter(id=photo.id).update(trashed_at=now))
    new = {"added_by": album.owner, "position": next_position(album)}
    entry, _ = album.entries.get_or_create(photo=photo, defaults=new)
    if entry.granted_at and not in_trash:
        return
    album.entries.filter(id=entry.id).update(granted_at=None, declined=False, automatic=False)
    upload = {"at": now, "announced": False}
    GuestUpload.objects.update_or_create(album=album, photo=photo, defaults=upload)


def _fits_quota(owner: User, size: int) -> bool:
    try:
        check_quota(owner, size)
    except OverQuota:
        return False
    return True


def _in_trash(owner: User, incoming: storage.Incoming) -> Photo | None:
    """Adding it again would restore it and all its shares, which only its owner may do."""
    return trash_of(owner).filter(files__sha256=incoming.sha256).first()
