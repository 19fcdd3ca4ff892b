"""Undoing what was done to an album.

An act keeps each value that it changed, as it was and as it became. An undo puts a value back if
it is still as the act left it. If a later act has changed it, that act stands, and inherits the
old value: undoing both, in either order, leaves what was there before them.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from rest_framework.exceptions import NotFound

from accounts.models import User
from albums.albums.access import locked_album
from albums.editing.album_order import move_back
from albums.editing.album_parts import PARTS, Part, Row
from albums.models import Album
from albums.photos.unapproved import resting_on_albums, settle_approvals
from albums.sharing.models import Act
from albums.sharing.roles import end_grants_of_departed
from albums.visibility import own_photos
from common.batches import batches

# An undo brings back a relative's consent too, which must not lie in wait for long.
UNDO_WITHIN = timedelta(minutes=10)
TOO_LATE = "This can no longer be undone."

Pairs = dict[str, list[Row]]
"""For each row of a part: as it was, and as it became."""


@contextmanager
def recording(
    user: User, album_id: UUID, role: str, parts: Collection[str], photos: Iterable[Any] = ()
) -> Iterator[Act]:
    """Notes what the block does to these `PARTS` of the album, and for these photos.

    `role` is what the user needs, to do and to undo. An act that changed nothing is not saved.
    """
    with transaction.atomic():
        album = locked_album(user, album_id, role)
        act = Act(album=album, user=user, role=role, changes={})
        before = {name: PARTS[name].read(album, photos) for name in parts}
        act.from_guests = resting_on_albums(own_photos(user).filter(id__in=photos))
        yield act
        for name, old in before.items():
            new = PARTS[name].read(album, photos)
            pairs = {key: [old.get(key), new.get(key)] for key in old | new}
            # A move needs the album's own order, even if an earlier one chose it.
            if changed := {key: p for key, p in pairs.items() if p[0] != p[1] or act.move}:
                act.changes[name] = changed
        if act.changes:
            act.save(force_insert=True)


def recent_acts(user: User) -> QuerySet[Act]:
    return Act.objects.filter(user=user, at__gt=timezone.now() - UNDO_WITHIN)


def forget_old_acts(**_: Any) -> None:
    Act.objects.filter(at__lt=timezone.now() - UNDO_WITHIN).delete()


@transaction.atomic
def undo_act(user: User, act_id: UUID) -> None:
    found = recent_acts(user).filter(id=act_id)
    if (place := found.values_list("album", "role").first()) is None:
        raise NotFound(TOO_LATE)
    album = locked_album(user, *place)
    # Read under the lock, since another undo may have rewritten it or used it up.
    if (act := found.first()) is None:
        raise NotFound(TOO_LATE)
    take_back(album, act, act.changes)
    act.delete()


def take_back(album: Album, act: Act, changes: dict[str, Pairs]) -> None:
    """`changes` are the act's, or some of them. The album must be locked."""
    later = list(album.acts.filter(at__gt=act.at).order_by("at"))
    for name, pairs in changes.items():
        heirs: Pairs = {}
        for each in reversed(later):
            heirs |= each.changes.get(name, {})
        for keys in batches(pairs):
            _put_back(album, PARTS[name], {key: pairs[key] for key in keys}, heirs)
    if act.move:
        move_back(album, act.move, [each.move for each in later if each.move])
    Act.objects.bulk_update(later, ["changes", "move"], batch_size=20)
    album.refresh_from_db()
    end_grants_of_departed(album)
    entries = changes.get("entries", {})
    from_guests = [photo_id for photo_id in act.from_guests if photo_id in entries]
    settle_approvals(album.entries.all(), from_guests, given_before=act.at)


def _put_back(album: Album, part: Part, pairs: Pairs, heirs: Pairs) -> None:
    """`heirs` are the next changes to the same rows, and are altered in place."""
    present, wanted = part.read(album, pairs), {}
    for key, (before, after) in pairs.items():
        found = heirs[key][0] if key in heirs else present.get(key)
        if part.settings(found) != part.settings(after):
            continue
        if key in heirs:
            heirs[key][0] = before
        else:
            wanted[key] = before
    part.write(album, wanted, present)
