"""What relatives have shared, said and liked since the user last looked."""

from datetime import datetime
from operator import itemgetter
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from albums.models import Photo
from albums.sharing.models import AlbumMember, Comment, Like, Membership
from albums.tiles import tiles
from albums.visibility import Circle, circle_of

MOST_REACTIONS = 30


def shared_since(user: User, since: datetime | None) -> QuerySet[Photo]:
    """Relatives' photos that have reached the user after `since`, or ever."""
    circle = circle_of(user)
    photos = circle.one_copy().filter(owner__in=circle.relatives)
    if since is None:
        return photos
    newly_sharing = Membership.objects.filter(library_shared_at__gt=since).values("user")
    by_library = Q(added_at__gt=since) | Q(owner__in=newly_sharing)
    newly_invited = AlbumMember.objects.filter(user=user, since__gt=since).values("album")
    by_album = circle.grants().filter(
        Q(granted_at__gt=since) | Q(album__household_since__gt=since) | Q(album__in=newly_invited)
    )
    return photos.filter(
        Q(by_library, owner__in=circle.sharing_all) | Q(id__in=by_album.values("photo"))
    )


def news_for(user: User) -> dict[str, Any]:
    seen_at = Membership.objects.filter(user=user).values_list("news_seen_at", flat=True).first()
    circle = circle_of(user)
    reactions = _latest_reactions(circle) if circle.relatives else []
    return {
        "seen_at": seen_at,
        "photos": shared_since(user, seen_at).count() if circle.relatives else 0,
        "reactions": [r | {"new": seen_at is None or r["at"] > seen_at} for r in reactions],
    }


def mark_news_seen(user: User, at: datetime) -> None:
    Membership.objects.filter(user=user).update(news_seen_at=at)


def _latest_reactions(circle: Circle) -> list[dict[str, Any]]:
    """Relatives' comments on any photo on show to the user, and their likes of the user's own."""
    on_show = Exists(Photo.objects.filter(circle.listed(), id=OuterRef("photo")))
    by_relatives = Q(on_show, author__in=circle.relatives)
    comments = Comment.objects.filter(by_relatives).order_by("-at")
    likes = Like.objects.filter(by_relatives, photo__owner=circle.user).order_by("-at")
    name = F("author__username")
    both: list[Any] = [
        *comments.values("photo", "at", "text", username=name)[:MOST_REACTIONS],
        *likes.values("photo", "at", username=name)[:MOST_REACTIONS],
    ]
    latest = sorted(both, key=itemgetter("at"), reverse=True)[:MOST_REACTIONS]
    photos = Photo.objects.filter(id__in=[reaction["photo"] for reaction in latest])
    by_id = {tile["id"]: tile for tile in tiles(photos, circle.user)}
    return [{"text": None, **r, "photo": by_id[r["photo"]]} for r in latest if r["photo"] in by_id]
