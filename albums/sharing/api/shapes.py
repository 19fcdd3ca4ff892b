"""The bodies and replies that several of the sharing routes have in common."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.response import Response

from accounts.api.base import Strict
from accounts.models import User
from albums.models import Album, Photo
from albums.models.album import Role
from albums.sharing.albums import IDS_PER_QUERY, MAX_NAME_LENGTH
from albums.tiles import Tile, TileSerializer, tiles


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
    owner = RelativeSerializer()
    role = serializers.ChoiceField(Role.values, help_text="Yours.")
    shared = serializers.BooleanField(help_text="With anyone in the household.")
    cover = TileSerializer(allow_null=True)
    count = serializers.IntegerField(help_text="Of the photos that you can see.")
    first_at = serializers.CharField(allow_null=True, help_text="The earliest `timeline_at`.")
    last_at = serializers.CharField(allow_null=True)


class PhotoIdsSerializer(Strict):
    photos = photo_ids()


class PageRequestSerializer(serializers.Serializer):
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=100)
    cursor = serializers.IntegerField(min_value=0, max_value=10**9, default=0)


class TilePageSerializer(serializers.Serializer):
    results = TileSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="The `cursor` of the next page.")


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
