"""Taking photos out of an album, and putting them back as they were."""

from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404

from accounts.models import User
from albums.albums.access import allows, locked_album, role_in
from albums.editing.album_acts import recent_acts, recording, take_back
from albums.models import Photo
from albums.models.album import Role
from albums.sharing.models import Act, Removal
from albums.visibility import visible_photos

_PARTS = ("entries", "removals")


def _with_copies(photo_ids: list[UUID]) -> QuerySet[Photo]:
    return Photo.objects.filter(sha256__in=Photo.objects.filter(id__in=photo_ids).values("sha256"))


def remove_from_album(user: User, album_id: UUID, photo_ids: list[UUID]) -> Act:
    """Editors remove any photo; others their own, and what they added. Other copies go too."""
    copies = _with_copies(photo_ids)
    with recording(user, album_id, Role.VIEWER, _PARTS, copies) as act:
        album = act.album
        removable = album.entries.filter(Exists(visible_photos(user).filter(id=OuterRef("photo"))))
        if not allows(role_in(album, user), Role.EDITOR):
            removable = removable.filter(Q(photo__owner=user) | Q(added_by=user))
        if removable.filter(photo__in=photo_ids).count() < len(set(photo_ids)):
            raise Http404
        going = removable.filter(photo__in=copies)
        # A photo may have come back since an earlier removal.
        album.removals.filter(photo__in=going.values("photo")).delete()
        Removal.objects.bulk_create(
            Removal(album=album, photo_id=id) for id in going.values_list("photo", flat=True)
        )
        going.delete()
    return act


@transaction.atomic
def undo_removal(user: User, album_id: UUID, photo_ids: list[UUID]) -> None:
    """Of each photo, the user's latest removal is taken back."""
    album = locked_album(user, album_id, Role.VIEWER)
    named = set(map(str, photo_ids))
    copies = set(map(str, _with_copies(photo_ids).values_list("id", flat=True)))
    acts = recent_acts(user).filter(album=album, changes__has_key="removals")
    for act_id in acts.order_by("-at").values_list("id", flat=True):
        act = acts.get(id=act_id)
        removed = copies & act.changes["removals"].keys()
        if removed & named:
            changes = {part: {id: act.changes[part].pop(id) for id in removed} for part in _PARTS}
            take_back(album, act, changes)
            act.save(update_fields=["changes"])
            named -= removed
            copies -= removed
    if named:
        raise Http404
