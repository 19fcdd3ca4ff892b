"""Moving photos within an album, and moving them back."""

from collections import defaultdict
from typing import TypedDict
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.http import Http404

from accounts.models import User
from albums.albums.access import locked_album
from albums.albums.contents import ORDERINGS, album_photos
from albums.models import Album, AlbumPhoto, Photo
from albums.models.album import Role
from common.batches import batches

_ENTRY = "album_entries__id"


class Move(TypedDict):
    """The album as it was, and what was asked. Photos are named by the ids of their entries."""

    own_order: list[int]
    shown: list[int]
    shown_by_date: bool
    moved: list[int]
    before: int | None


@transaction.atomic
def move_in_album(user: User, album_id: UUID, photo_ids: list[UUID], before: UUID | None) -> Move:
    """Put photos in front of another, or at the end. From then on the album keeps its own order."""
    album = locked_album(user, album_id, Role.EDITOR)
    moved = dict.fromkeys(photo_ids)
    named = {*moved, before} if before else set(moved)
    entry_of = dict(album_photos(user, album).filter(id__in=named).values_list("id", _ENTRY))
    if len(entry_of) < len(named):
        raise Http404
    if before in moved:
        raise ValidationError("A photo cannot be put before itself.")
    positions, by_date = _positions(album), album.order != Album.Order.CUSTOM
    move = Move(
        own_order=list(positions),
        shown=list(_positions(album, album.order) if by_date else positions),
        shown_by_date=by_date,
        moved=[entry_of[photo_id] for photo_id in moved],
        before=entry_of[before] if before else None,
    )
    _arrange(positions, _outcome(move))
    Album.objects.filter(id=album.id).update(order=Album.Order.CUSTOM)
    return move


def move_back(album: Album, move: Move, later: list[Move]) -> None:
    """The later moves are made again without this one, and altered to say so."""
    own_order, shown, by_date = move["own_order"], move["shown"], move["shown_by_date"]
    for each in later:
        each["own_order"] = _sorted_like(each["own_order"], own_order)
        if each["shown_by_date"]:
            # It started from the dates, so nothing is left of the earlier move.
            return
        each["shown"], each["shown_by_date"] = _sorted_like(each["shown"], shown), by_date
        own_order, shown, by_date = _outcome(each), _outcome(each), False
    positions = _positions(album)
    _arrange(positions, _sorted_like(list(positions), own_order))


def _positions(album: Album, order: str = Album.Order.CUSTOM) -> dict[int, int]:
    """Of every entry, be it seen or not, in that order."""
    photos = Photo.objects.filter(album_entries__album=album).order_by(*ORDERINGS[order])
    return dict(photos.values_list(_ENTRY, "album_entries__position"))


def _outcome(move: Move) -> list[int]:
    moved = set(move["moved"])
    order = [entry for entry in move["shown"] if entry not in moved]
    at = len(order) if move["before"] is None else order.index(move["before"])
    order[at:at] = move["moved"]
    return order


def _sorted_like(entries: list[int], model: list[int]) -> list[int]:
    """Those that the model lacks keep their places."""
    shared = set(entries) & set(model)
    in_turn = (entry for entry in model if entry in shared)
    return [next(in_turn) if entry in shared else entry for entry in entries]


def _arrange(positions: dict[int, int], order: list[int]) -> None:
    """The entries swap positions, so the gap that a removed photo left stays free for it."""
    # Entries that shift by the same amount, which is most of them, are updated together.
    shifts, last = defaultdict(list), -1
    for entry, position in zip(order, positions.values(), strict=True):
        last = max(position, last + 1)
        shifts[last - positions[entry]].append(entry)
    for shift, entries in shifts.items():
        for ids in batches(entries if shift else []):
            AlbumPhoto.objects.filter(id__in=ids).update(position=F("position") + shift)
