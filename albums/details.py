"""Everything that the API tells about one photo."""

from typing import Any
from uuid import UUID

from django.http import Http404
from rest_framework import serializers

from accounts.models import User
from albums.models import Job, Keyword, MediaFile
from albums.tiles import TileSerializer, tiles
from albums.visibility import visible_photos

_OPTIONAL_TEXT = ("date_source", "caption", "make", "model")


class PhotoSerializer(TileSerializer):
    utc_offset = serializers.CharField(allow_null=True, help_text="Such as +02:00.")
    date_source = serializers.CharField(allow_null=True, help_text="Where the date came from.")
    lat = serializers.FloatField(allow_null=True)
    lon = serializers.FloatField(allow_null=True)
    caption = serializers.CharField(allow_null=True)
    keywords = serializers.ListField(child=serializers.CharField())
    make = serializers.CharField(allow_null=True)
    model = serializers.CharField(allow_null=True)
    size = serializers.IntegerField(help_text="Of the original, in bytes.")
    sha256 = serializers.CharField()
    indexed = serializers.BooleanField(help_text="Whether searches of its content find it yet.")


def format_offset(minutes: int | None) -> str | None:
    if minutes is None:
        return None
    return "{}{:02}:{:02}".format("-" if minutes < 0 else "+", *divmod(abs(minutes), 60))


def photo_details(user: User, photo_id: UUID) -> dict[str, Any]:
    more = ("offset_minutes", "lat", "lon", "sha256", *_OPTIONAL_TEXT)
    photo = tiles(visible_photos(user).filter(id=photo_id), user, *more).first()
    if photo is None:
        raise Http404
    offset = photo.pop("offset_minutes")
    return {
        **photo,
        **{name: photo[name] or None for name in _OPTIONAL_TEXT},
        "utc_offset": format_offset(offset),
        "keywords": [keyword.name for keyword in Keyword.objects.filter(photo_id=photo_id)],
        "size": MediaFile.objects.get(photo_id=photo_id, role=MediaFile.Role.ORIGINAL).size,
        "indexed": not Job.objects.filter(photo_id=photo_id, kind="index").exists(),
    }
