"""Everything that the API tells about one photo."""

from typing import Any
from uuid import UUID

from django.http import Http404
from rest_framework import serializers

from accounts.models import User
from albums.models import Job, Keyword, MediaFile, PersonTag
from albums.photos import renditions
from albums.photos.tiles import TileSerializer, tiles
from albums.visibility import visible_photos

_OPTIONAL_TEXT = ("date_source", "caption", "make", "model", "city", "region", "country")


class TaggedPersonSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    box = serializers.ListField(child=serializers.FloatField(), allow_null=True)


class PhotoSerializer(TileSerializer):
    utc_offset = serializers.CharField(allow_null=True, help_text="Such as +02:00.")
    date_source = serializers.CharField(allow_null=True, help_text="Where the date came from.")
    lat = serializers.FloatField(allow_null=True)
    lon = serializers.FloatField(allow_null=True)
    city = serializers.CharField(allow_null=True)
    region = serializers.CharField(allow_null=True)
    country = serializers.CharField(allow_null=True)
    people = TaggedPersonSerializer(many=True)
    rating = serializers.IntegerField(allow_null=True, help_text="One to five stars.")
    rotation = serializers.IntegerField(help_text="Degrees clockwise from the original.")
    owner_name = serializers.CharField()
    offline = serializers.BooleanField(help_text="The original cannot be reached at present.")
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
    more = (
        "offset_minutes",
        "lat",
        "lon",
        "sha256",
        "rating",
        "rotation",
        "owner__username",
        *_OPTIONAL_TEXT,
    )
    photo = tiles(visible_photos(user).filter(id=photo_id), user, *more).first()
    if photo is None:
        raise Http404
    offset, owner_name = photo.pop("offset_minutes"), photo.pop("owner__username")
    original = MediaFile.objects.get(photo_id=photo_id, role=MediaFile.Role.ORIGINAL)
    tags = PersonTag.objects.filter(photo_id=photo_id).select_related("person").order_by("id")
    return {
        **photo,
        **{name: photo[name] or None for name in _OPTIONAL_TEXT},
        "utc_offset": format_offset(offset),
        "keywords": [keyword.name for keyword in Keyword.objects.filter(photo_id=photo_id)],
        "people": [{"id": tag.person_id, "name": tag.person.name, "box": tag.box} for tag in tags],
        "owner_name": owner_name,
        "size": original.size,
        "offline": renditions.is_offline(original),
        "indexed": not Job.objects.filter(photo_id=photo_id, kind="index").exists(),
    }
