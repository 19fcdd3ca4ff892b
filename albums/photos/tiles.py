"""A tile is what a grid needs to know about a photo."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from rest_framework import serializers

from accounts.models import User
from albums.models import Favourite, Photo

Tile = dict[str, Any]


class TileSerializer(serializers.Serializer):
    """Describes tiles for the schema. `tiles` builds them directly, which is far quicker."""

    id = serializers.UUIDField()
    filename = serializers.CharField()
    kind = serializers.ChoiceField(Photo.Kind.values)
    width = serializers.IntegerField(help_text="As displayed.")
    height = serializers.IntegerField(help_text="As displayed.")
    taken_local = serializers.CharField(allow_null=True, help_text="Wall-clock time of capture.")
    timeline_at = serializers.CharField(help_text="`taken_local`, or else the time of arrival.")
    color = serializers.CharField(help_text="A placeholder, as #rrggbb.")
    duration = serializers.FloatField(allow_null=True)
    has_motion = serializers.BooleanField()
    revision = serializers.IntegerField(help_text="Changes when the displayed pixels do.")
    favourite = serializers.BooleanField()
    mine = serializers.BooleanField()


_FIELDS = list(TileSerializer().fields)


def tiles(photos: QuerySet[Photo], user: User, *more_fields: str) -> QuerySet[Photo, Tile]:
    favourite = Exists(Favourite.objects.filter(photo=OuterRef("pk"), user=user))
    return photos.annotate(favourite=favourite, mine=Q(owner=user)).values(*_FIELDS, *more_fields)
