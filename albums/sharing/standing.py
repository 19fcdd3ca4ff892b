"""Which of an album's photos the album itself does not share, and why."""

from django.db import models

from accounts.models import User
from albums.albums.access import allows, role_in
from albums.albums.contents import album_photos, published_photos
from albums.models import Album
from albums.models.album import Role
from albums.photos.tiles import Tile
from albums.sharing.roles import declined_entries, waiting_entries
from albums.visibility import SETTLED, own_photos


class Unshared(models.TextChoices):
    WAITING = "waiting"
    DECLINED = "declined"
    # Whether its owner was asked and said no is their own affair.
    RELATIVES = "relatives"
    # Its import has not said yet whether it is private.
    IMPORTING = "importing"


def count_unshared(user: User, album: Album) -> dict[str, int]:
    ungranted = album.entries.filter(granted_at=None).exclude(photo__owner=user).values("photo")
    borrowed = album_photos(user, album).filter(id__in=ungranted)
    published = published_photos(album).values("sha256")
    return {
        "waiting": waiting_entries(user).filter(album=album).count(),
        "declined": declined_entries(user).filter(album=album).count(),
        "borrowed": borrowed.exclude(sha256__in=published).count() if ungranted.exists() else 0,
    }


def with_standing(user: User, album: Album, tiles: list[Tile]) -> list[Tile]:
    """Adds `unshared`, `in_trash` and `removable` to tiles of the album."""
    entries = album.entries.filter(photo__in=[tile["id"] for tile in tiles])
    columns = ("granted_at", "declined", "added_by", "photo__sha256", "photo__trashed_at")
    rows = {photo: rest for photo, *rest in entries.values_list("photo", *columns)}
    # A picture is shared as soon as one relative's copy is.
    ungranted = [sha256 for granted_at, _, _, sha256, _ in rows.values() if not granted_at]
    copies = published_photos(album).filter(sha256__in=ungranted) if ungranted else None
    by_a_copy = set() if copies is None else set(copies.values_list("sha256", flat=True))
    unsettled = set(own_photos(user).filter(~SETTLED, id__in=rows).values_list("id", flat=True))
    edits = allows(role_in(album, user), Role.EDITOR)
    present = [tile for tile in tiles if tile["id"] in rows]
    for tile in present:
        granted_at, declined, added_by, sha256, trashed_at = rows[tile["id"]]
        own_reason = Unshared.DECLINED if declined else Unshared.WAITING
        reason = own_reason if tile["mine"] else Unshared.RELATIVES
        if granted_at:
            tile["unshared"] = Unshared.IMPORTING if tile["id"] in unsettled else None
        else:
            tile["unshared"] = None if sha256 in by_a_copy else reason
        tile["in_trash"] = trashed_at is not None
        tile["removable"] = edits or tile["mine"] or added_by == user.id
    return present
