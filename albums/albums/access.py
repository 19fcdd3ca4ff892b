"""Who may do what with an album."""

from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from albums.models import Album
from albums.models.album import Role
from albums.visibility import visible_albums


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
