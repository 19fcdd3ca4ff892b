"""The bodies and replies that several of the sharing routes have in common."""

from typing import Any

from rest_framework import serializers

from accounts.api.base import Strict
from albums.models import Album
from albums.models.album import Role
from albums.sharing.albums import IDS_PER_QUERY, MAX_NAME_LENGTH
from albums.tiles import TileSerializer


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
