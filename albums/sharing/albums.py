"""Albums: who may do what with one, and which photos it holds."""

from collections.abc import Iterable
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from accounts.text import fold
from albums.models import Album, AlbumPhoto, Photo
from albums.models.album import Role
from albums.sharing.signals import albums_read
from albums.sharing.unapproved import release_granted
from albums.visibility import ON_SHOW, SETTLED, circle_of, visible_albums, visible_photos

Id = TypeVar("Id")

MAX_ALBUMS = 10_000
MAX_NAME_LENGTH = 200
IDS_PER_QUERY = 5000
ORDERINGS: dict[str, tuple[str, ...]] = {
    Album.Order.OLDEST: ("timeline_at", "id"),
    Album.Order.NEWEST: ("-timeline_at", "-id"),
    Album.Order.CUSTOM: ("album_entries__position", "id"),
}


def role_in(album: Album, user: User) -> str:
    """For one of `visible_albums(user)`: the higher of their own role and the household's."""
    if album.owner_id == user.id:
        return Role.OWNER
    roles = [member.role for member in album.members.all() if member.user_id == user.id]
    return max(filter(None, [*roles, album.household_role]), key=Role.values.index)


def allows(role: str, needed: str) -> bool:
    return Role.values.index(role) >= Role.values.index(needed)


def album_for(user: User, album_id: UUID, role: str = Role.VIEWER) -> Album:
    """404 unless the user has at least that role."""
    album = get_object_or_404(visible_albums(user), id=album_id)
    if not allows(role_in(album, user), role):
        raise Http404
    return album


def locked_album(user: User, album_id: UUID, role: str) -> Album:
    """In a transaction: writers take turns, so none acts on a role that has just been revoked."""
    get_object_or_404(Album.objects.select_for_update(), id=album_id)
    return album_for(user, album_id, role)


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


def batches(ids: Iterable[Id]) -> list[list[Id]]:
    unique = list(dict.fromkeys(ids))
    return [unique[at : at + IDS_PER_QUERY] for at in range(0, len(unique), IDS_PER_QUERY)]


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
        if grants:
            waiting = entries.filter(photo__owner=user, granted_at=None)
            waiting.update(granted_at=now, declined=False)
        present = set(entries.values_list("photo", flat=True))
        new = [photo_id for photo_id in ids if photo_id not in present]
        AlbumPhoto.objects.bulk_create(
            AlbumPhoto(
                album=album,
                photo_id=photo_id,
                position=position,
                added_by=user,
                granted_at=now if grants and owners[photo_id] == user.id else None,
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
