"""Making and changing albums, and which photos they hold."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from albums.albums.access import album_for, locked_album
from albums.models import Album, AlbumPhoto, Photo, Unapproved
from albums.models.album import Role
from albums.photos.unapproved import release_granted
from albums.signals import albums_read
from albums.visibility import ON_SHOW, SETTLED, circle_of, visible_photos
from common.batches import batches
from common.text import fold

MAX_ALBUMS = 10_000
MAX_NAME_LENGTH = 200
ORDERINGS: dict[str, tuple[str, ...]] = {
    Album.Order.OLDEST: ("timeline_at", "id"),
    Album.Order.NEWEST: ("-timeline_at", "-id"),
    Album.Order.CUSTOM: ("album_entries__position", "id"),
}


def bring_up_to_date(albums: Iterable[Album], opened: bool = False) -> None:
    if automatic := [album for album in albums if album.automatic]:
        albums_read.send(Album, albums=automatic, opened=opened)


def _clean_name(name: str) -> str:
    return " ".join(name.replace("\0", " ").split())[:MAX_NAME_LENGTH] or "Untitled"


def create_album(user: User, name: str, **fields: Any) -> Album:
    if user.albums.count() >= MAX_ALBUMS:
        raise ValidationError(f"You have {MAX_ALBUMS:,} albums, which is the limit.")
    return Album.objects.create(owner=user, name=_clean_name(name), **fields)


@transaction.atomic
def album_named(user: User, name: str, description: str = "") -> Album:
    """The user's own album of that name, made if there is none."""
    User.objects.select_for_update(no_key=True).get(id=user.id)
    wanted = fold(_clean_name(name))
    albums = user.albums.filter(automatic=False).order_by("created_at")
    for album_id, known in albums.values_list("id", "name"):
        if fold(known) == wanted:
            return albums.get(id=album_id)
    return create_album(user, name, description=description)


def change_album(user: User, album_id: UUID, **changes: Any) -> Album:
    album = album_for(user, album_id, Role.EDITOR)
    if "name" in changes:
        changes["name"] = _clean_name(changes["name"])
    if cover := changes.get("cover"):
        changes["cover"] = get_object_or_404(album_photos(user, album), id=cover)
    Album.objects.filter(id=album.id).update(**changes)
    album.refresh_from_db()
    return album


def next_position(album: Album) -> int:
    return album.entries.aggregate(last=Max("position", default=0))["last"] + 1


def _has_audience(album: Album) -> bool:
    return bool(album.household_role) or album.members.exists() or album.links.exists()


@transaction.atomic
def add_to_album(
    user: User, album: Album, photo_ids: Iterable[UUID], by_hand: bool = False
) -> list[UUID]:
    """Append photos, and return those that were not there yet. 404 if any is not visible.

    Only the user's own are granted to the album. A relative's is shown there to those who can
    see it anyway, and for just as long. Unless the user chose the album `by_hand`, photos wait
    for approval in one that is shared: an imported folder may have its name by chance.
    Nor is a guest's photo then approved, in any album.
    """
    album = locked_album(user, album.id, Role.CONTRIBUTOR)
    now, first = timezone.now(), next_position(album)
    grants = by_hand or not _has_audience(album)
    added: list[UUID] = []
    for ids in batches(photo_ids):
        owners = dict(visible_photos(user).filter(id__in=ids).values_list("id", "owner"))
        if len(owners) < len(ids):
            raise Http404
        entries = album.entries.filter(photo__in=ids)
        entries.update(automatic=False)
        granted = {id for id, owner in owners.items() if grants and owner == user.id}
        if not by_hand:
            granted -= set(Unapproved.objects.filter(photo__in=ids).values_list("photo", flat=True))
        entries.filter(photo__in=granted, granted_at=None).update(granted_at=now, declined=False)
        present = set(entries.values_list("photo", flat=True))
        new = [photo_id for photo_id in ids if photo_id not in present]
        AlbumPhoto.objects.bulk_create(
            AlbumPhoto(
                album=album,
                photo_id=photo_id,
                position=position,
                added_by=user,
                granted_at=now if photo_id in granted else None,
            )
            for position, photo_id in enumerate(new, first + len(added))
        )
        release_granted(entries)
        added += new
    return added


def _in_order(photos: QuerySet[Photo], album: Album) -> QuerySet[Photo]:
    return photos.order_by(*ORDERINGS[album.order])


def album_photos(user: User, album: Album) -> QuerySet[Photo]:
    """The album as this user sees it, in its order."""
    circle = circle_of(user)
    photos = Photo.objects.filter(circle.listed(), album_entries__album=album)
    return _in_order(circle.once(photos), album)


def published_photos(album: Album) -> QuerySet[Photo]:
    """What the album itself grants, in its order: all that a guest's link may show."""
    circle = circle_of(album.owner)
    photos = Photo.objects.filter(
        ON_SHOW & SETTLED,
        owner__in=[album.owner_id, *circle.relatives] if album.owner.is_active else [],
        album_entries__album=album,
        album_entries__granted_at__isnull=False,
    )
    return _in_order(circle.once(photos), album)
