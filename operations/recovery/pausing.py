"""Stopping what is shared, since a photo may have been hidden or a share ended in lost time.

Each owner can start it again as it was: albums keep their members, and links their addresses.
"""

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from albums.links.models import Link
from albums.models import AlbumMember, AlbumPhoto, Membership


def pause_all_sharing(alias: str) -> bool:
    """Whether anything was shared."""
    now = timezone.now()
    libraries = Membership.objects.using(alias).exclude(library_shared_at=None)
    links = Link.objects.using(alias).filter(Q(expires_at=None) | Q(expires_at__gt=now))
    with_members = AlbumMember.objects.using(alias).values("album")
    with_family = ~Q(album__household_role="") | Q(album__in=with_members)
    grants = AlbumPhoto.objects.using(alias).filter(with_family).exclude(granted_at=None)
    return bool(
        libraries.update(library_shared_at=None)
        + links.update(expires_at=now)
        + grants.update(granted_at=None)
    )


def stop_sharing_library(owner: User) -> bool:
    """Whether they shared it."""
    sharing = Membership.objects.filter(user=owner).exclude(library_shared_at=None)
    return bool(sharing.update(library_shared_at=None))
