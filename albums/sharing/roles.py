"""Who an album is shared with, and which photos their owners have let it share."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import User
from albums.models import Album, AlbumPhoto
from albums.models.album import Role
from albums.sharing.albums import locked_album
from albums.sharing.models import Membership
from albums.sharing.unapproved import release_granted
from albums.visibility import circle_of


def sharing_of(album: Album) -> dict[str, Any]:
    members = album.members.filter(user__in=circle_of(album.owner).relatives)
    return {
        "household": album.household_role or None,
        "members": list(members.order_by("id").values("user", "role")),
    }


@transaction.atomic
def share_album(
    user: User, album_id: UUID, household: str | None, members: Mapping[UUID, str]
) -> Album:
    """Replace the album's audience. `members` maps relatives to their roles."""
    album = locked_album(user, album_id, Role.OWNER)
    if not set(members) <= set(circle_of(user).relatives):
        raise Http404
    album.household_role = household or ""
    album.household_since = (album.household_since or timezone.now()) if household else None
    album.save(update_fields=["household_role", "household_since"])
    album.members.exclude(user__in=members).delete()
    for member, role in members.items():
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


def waiting_entries(user: User) -> QuerySet[AlbumPhoto]:
    """The user's photos that a search, relative or guest put in an album, awaiting an answer."""
    return AlbumPhoto.objects.filter(
        granted_at=None,
        declined=False,
        photo__owner=user,
        photo__hidden=False,
        photo__trashed_at=None,
    )


@transaction.atomic
def answer_for_photos(user: User, album_id: UUID, photo_ids: list[UUID], approve: bool) -> None:
    """Let the album share the user's own photos, or not. Either answer can be changed later."""
    album = locked_album(user, album_id, Role.VIEWER)
    entries = album.entries.filter(photo__owner=user, photo__in=photo_ids)
    if entries.count() < len(set(photo_ids)):
        raise Http404
    if approve:
        entries.filter(granted_at=None).update(granted_at=timezone.now(), declined=False)
        release_granted(entries)
    else:
        entries.update(granted_at=None, declined=True)
