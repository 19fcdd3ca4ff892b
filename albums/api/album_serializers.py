"""The bodies and replies that several of the sharing routes have in common."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.response import Response

from accounts.models import User
from albums.albums.contents import MAX_NAME_LENGTH
from albums.models import Album, Photo
from albums.models.album import Role
from albums.photos.tiles import Tile, TileSerializer, tiles
from albums.sharing.standing import Unshared, with_standing
from common.batches import IDS_PER_QUERY
from common.serializers import Strict


def photo_ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.UUIDField(), max_length=IDS_PER_QUERY, **options)


class RelativeSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    username = serializers.CharField()


class AlbumTextSerializer(Strict):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    description = serializers.CharField(max_length=10_000, allow_blank=True, required=False)


class AlbumSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    description = serializers.CharField()
    order = serializers.ChoiceField(Album.Order.values)
    automatic = serializers.BooleanField(help_text="Whether a saved search keeps it up to date.")
    paused = serializers.BooleanField(help_text="Whether that search has lost too much to run.")
    owner = RelativeSerializer()
    role = serializers.ChoiceField(Role.values, help_text="Yours.")
    shared = serializers.BooleanField(help_text="With the family, by a link, or both.")
    with_family = serializers.BooleanField(help_text="Someone in the household has a role.")
    by_link = serializers.BooleanField(help_text="It has a link that has not expired.")
    from_guests = serializers.IntegerField(help_text="Uploads that wait for your approval.")
    cover = TileSerializer(allow_null=True)
    count = serializers.IntegerField(help_text="Of the photos that you can see.")
    first_at = serializers.CharField(allow_null=True, help_text="The earliest `timeline_at`.")
    last_at = serializers.CharField(allow_null=True)


class PhotoIdsSerializer(Strict):
    photos = photo_ids()


class ApprovalSerializer(PhotoIdsSerializer):
    approve = serializers.BooleanField()


class PageRequestSerializer(serializers.Serializer):
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=100)
    cursor = serializers.IntegerField(min_value=0, max_value=10**9, default=0)


class TilePageSerializer(serializers.Serializer):
    results = TileSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="The `cursor` of the next page.")


class AlbumTileSerializer(TileSerializer):
    unshared = serializers.ChoiceField(
        Unshared.values, allow_null=True, help_text="Why the album does not share it, if so."
    )
    in_trash = serializers.BooleanField(help_text="A guest sent it again. Approval restores it.")
    removable = serializers.BooleanField(help_text="You may take it out of the album.")


class AlbumTilePageSerializer(TilePageSerializer):
    results = AlbumTileSerializer(many=True)


def album_page(
    photos: QuerySet[Photo], user: User, album: Album, cursor: int, limit: int
) -> Response:
    reply = tile_page(photos, user, cursor, limit)
    reply.data["results"] = with_standing(user, album, reply.data["results"])
    return reply


def tile_page(photos: QuerySet[Photo], user: User, cursor: int, limit: int) -> Response:
    return page_of(photos, partial(tiles, user=user), cursor, limit)


def page_of(
    photos: QuerySet[Photo],
    as_tiles: Callable[[QuerySet[Photo]], Iterable[Tile]],
    cursor: int,
    limit: int,
) -> Response:
    found = list(as_tiles(photos[cursor : cursor + limit + 1]))
    more = len(found) > limit
    return Response({"results": found[:limit], "next": str(cursor + limit) if more else None})
