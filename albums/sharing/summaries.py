"""What a list of albums tells about each. Counts and covers come from what the user may see."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Count, F, Max, Min, OuterRef, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from albums.albums.access import role_in
from albums.albums.contents import bring_up_to_date
from albums.models import Album, Photo
from albums.photos.tiles import tiles
from albums.sharing.roles import waiting_uploads
from albums.visibility import circle_of, visible_albums


def list_albums(user: User) -> list[dict[str, Any]]:
    """Newest first."""
    albums = visible_albums(user).select_related("owner").prefetch_related("members", "links")
    newest_first = list(albums.order_by("-created_at"))
    bring_up_to_date(newest_first)
    return summarise(user, newest_first)


def _audience(album: Album) -> dict[str, bool]:
    with_family = bool(album.household_role or album.members.all())
    by_link = any(link.is_live for link in album.links.all())
    return {"shared": with_family or by_link, "with_family": with_family, "by_link": by_link}


def summarise(user: User, albums: Sequence[Album]) -> list[dict[str, Any]]:
    ids = [album.id for album in albums]
    listed = circle_of(user).every_copy()
    contents: Iterable[Any] = (
        listed.filter(album_entries__album__in=ids)
        .values(album=F("album_entries__album"))
        .annotate(
            count=Count("sha256", distinct=True),
            first_at=Min("timeline_at"),
            last_at=Max("timeline_at"),
        )
    )
    facts = {row.pop("album"): row for row in contents}
    inside = listed.filter(album_entries__album=OuterRef("pk")).values("id")
    choices = Album.objects.filter(id__in=ids).values_list(
        "id",
        Coalesce(
            Subquery(inside.filter(id=OuterRef("cover"))),
            Subquery(inside.order_by("album_entries__position")[:1]),
        ),
    )
    cover_ids = dict(choices)
    covers = {t["id"]: t for t in tiles(Photo.objects.filter(id__in=cover_ids.values()), user)}
    sent = waiting_uploads(user).filter(album__in=ids)
    from_guests = dict(sent.values_list("album").annotate(Count("id")))
    paused = set(
        Album.objects.filter(id__in=ids, search__state="paused").values_list("id", flat=True)
    )
    return [
        {
            "id": album.id,
            "name": album.name,
            "description": album.description,
            "order": album.order,
            "automatic": album.automatic,
            "paused": album.id in paused,
            "owner": album.owner,
            "role": role_in(album, user),
            **_audience(album),
            "from_guests": from_guests.get(album.id, 0),
            "cover": covers.get(cover_ids.get(album.id)),
            **facts.get(album.id, {"count": 0, "first_at": None, "last_at": None}),
        }
        for album in albums
    ]
