"""Who an album is shared with, and which photos their owners have let it share."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import User
from albums.albums.access import locked_album
from albums.models import Album, AlbumPhoto, Membership
from albums.models.album import Role
from albums.photos.trash import restore_photos
from albums.photos.unapproved import release_granted, withhold_again
from albums.sharing.households import members_of
from albums.sharing.models import GuestUpload
from albums.visibility import circle_of


def sharing_of(album: Album) -> dict[str, Any]:
    return {
        "household": album.household_role or None,
        "members": list(album.members.order_by("id").values("user", "role")),
    }


@transaction.atomic
def share_album(
    user: User, album_id: UUID, household: str | None, members: Mapping[UUID, str | None]
) -> Album:
    """Replace the album's audience. `members` maps relatives to their roles, or to None for none.

    A disabled relative is easily overlooked, so only None ends their role.
    """
    album = locked_album(user, album_id, Role.OWNER)
    disabled = set(members_of(user, active=False).values_list("user", flat=True))
    if not set(members) <= {*circle_of(user).relatives, *disabled}:
        raise Http404
    album.household_role = household or ""
    album.household_since = (album.household_since or timezone.now()) if household else None
    album.save(update_fields=["household_role", "household_since"])
    given = {member: role for member, role in members.items() if role}
    album.members.exclude(user__in={*given, *(disabled - set(members))}).delete()
    for member, role in given.items():
        album.members.update_or_create(user_id=member, defaults={"role": role})
    end_grants_of_departed(album)
    return album


@transaction.atomic
def leave_album(user: User, album_id: UUID) -> None:
    """Give up one's own role. The household's role, if there is one, still applies."""
    album = locked_album(user, album_id, Role.VIEWER)
    album.members.filter(user=user).delete()
    end_grants_of_departed(album)


def end_grants_of_departed(album: Album) -> None:
    """Whoever cannot open the album cannot take their photos out, so it stops sharing them."""
    others: QuerySet[Any, Any]
    if album.household_role:
        others = Membership.objects.filter(household__memberships=album.owner_id).values("user")
    else:
        others = album.members.values("user")
    staying = Q(photo__owner=album.owner_id) | Q(photo__owner__in=others)
    album.entries.exclude(staying).update(granted_at=None)


def _unshared_entries(user: User) -> QuerySet[AlbumPhoto]:
    return AlbumPhoto.objects.filter(granted_at=None, photo__owner=user, photo__hidden=False)


def waiting_entries(user: User) -> QuerySet[AlbumPhoto]:
    """The user's photos that a search, relative or guest put in an album, awaiting an answer."""
    sent = GuestUpload.objects.filter(album=OuterRef("album"), photo=OuterRef("photo"))
    # What a guest sent while it lay in the trash stays there, and is up for review all the same.
    sent_to_trash = sent.filter(at__gte=OuterRef("photo__trashed_at"))
    in_reach = Q(photo__trashed_at=None) | Q(Exists(sent_to_trash))
    return _unshared_entries(user).filter(in_reach, declined=False)


def declined_entries(user: User) -> QuerySet[AlbumPhoto]:
    return _unshared_entries(user).filter(declined=True, photo__trashed_at=None)


def waiting_uploads(user: User) -> QuerySet[GuestUpload]:
    """What guests have sent to the user's albums, and the user has not answered for."""
    entry = waiting_entries(user).filter(album=OuterRef("album"), photo=OuterRef("photo"))
    return GuestUpload.objects.filter(Exists(entry), album__owner=user)


@transaction.atomic
def answer_for_photos(user: User, album_id: UUID, photo_ids: list[UUID], approve: bool) -> None:
    """Let the album share the user's own photos, or not. Either answer can be changed later.

    Approving what a guest sent takes it out of the trash, if that is where they found it.
    """
    album = locked_album(user, album_id, Role.VIEWER)
    entries = album.entries.filter(photo__owner=user, photo__in=photo_ids)
    if entries.count() < len(set(photo_ids)):
        raise Http404
    if approve:
        sent = waiting_uploads(user).filter(album=album, photo__in=photo_ids)
        restore_photos(user, list(sent.values_list("photo", flat=True)))
        entries.filter(granted_at=None).update(granted_at=timezone.now(), declined=False)
        release_granted(entries)
    else:
        withdrawn = list(entries.exclude(granted_at=None).values_list("photo", flat=True))
        entries.update(granted_at=None, declined=True)
        withhold_again(withdrawn)
