"""What relatives have shared, said and liked since the user last looked, and what guests sent."""

from datetime import datetime
from operator import itemgetter
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet

from accounts.models import User
from albums.models import AlbumMember, Membership, Photo
from albums.photos.tiles import tiles
from albums.photos.unapproved import unapproved_photos
from albums.sharing.models import Comment, GuestUpload, Like
from albums.sharing.roles import waiting_uploads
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
    reactions = _latest_reactions(circle)
    for reaction in reactions:
        by_relative = reaction.pop("author") in circle.relatives
        reaction["new"] = by_relative and (seen_at is None or reaction["at"] > seen_at)
    return {
        "seen_at": seen_at,
        "photos": shared_since(user, seen_at).count() if circle.relatives else 0,
        "reactions": reactions,
        "uploads": _uploads_by_album(user),
        "unapproved": unapproved_photos(user).count(),
    }


def mark_news_seen(user: User, at: datetime) -> None:
    Membership.objects.filter(user=user).update(news_seen_at=at)
    GuestUpload.objects.filter(album__owner=user, announced=False, at__lte=at).update(
        announced=True
    )


def _uploads_by_album(user: User) -> list[Any]:
    albums = waiting_uploads(user).values("album", name=F("album__name"))
    counts = {"waiting": Count("id"), "new": Count("id", filter=Q(announced=False))}
    return list(albums.annotate(**counts, latest=Max("at")).order_by("-latest"))


def _latest_reactions(circle: Circle) -> list[dict[str, Any]]:
    """Relatives' comments on any photo on show to the user, and all reactions to the user's own."""
    on_show = Q(Exists(Photo.objects.filter(circle.listed(), id=OuterRef("photo"))))
    to_own = Q(photo__owner=circle.user) & ~Q(author=circle.user)
    comments = Comment.objects.filter(on_show, to_own | Q(author__in=circle.relatives))
    likes = Like.objects.filter(on_show, to_own)
    columns, name = ("photo", "author", "at"), F("author__username")
    # Of a comment on several copies, that on the user's own comes first.
    comments = comments.alias(own=Q(photo__owner=circle.user)).order_by("-at", "-own")
    both: dict[tuple[Any, ...], Any] = {}
    for reaction in (
        *comments.values(*columns, "text", username=name)[:MOST_REACTIONS],
        *likes.order_by("-at").values(*columns, username=name)[:MOST_REACTIONS],
    ):
        both.setdefault((reaction["author"], reaction["at"]), reaction)
    latest = sorted(both.values(), key=itemgetter("at"), reverse=True)[:MOST_REACTIONS]
    photos = Photo.objects.filter(id__in=[reaction["photo"] for reaction in latest])
    by_id = {tile["id"]: tile for tile in tiles(photos, circle.user)}
    return [{"text": None, **r, "photo": by_id[r["photo"]]} for r in latest if r["photo"] in by_id]
