"""All that a user has said about a photo, as it travels in an exported sidecar."""

import json
from typing import Any

from defusedxml.ElementTree import fromstring
from rest_framework import serializers

from albums.browsing.changes import details_of
from albums.browsing.edits import apply_details, set_favourite
from albums.importing.ingest import clean_filename
from albums.models import Album, Photo
from albums.sharing.albums import add_to_album, album_named
from albums.visibility import visible_albums
from retrieval.events.labels import MAX_NAME, label_photos, label_photos_by_name

NAMESPACE = "urn:tessera:xmp:1"
Record = dict[str, Any]


def record_of(photo: Photo) -> Record:
    owner = photo.owner
    entries = photo.album_entries.filter(album__in=visible_albums(owner)).select_related("album")
    labels = photo.event_labels.filter(user=owner, event__deleted_at=None).select_related("event")
    return {
        **details_of(photo),
        "filename": photo.filename,
        "hidden": photo.hidden,
        "favourite": photo.favourites.filter(user=owner).exists(),
        "albums": [
            {"name": e.album.name, "description": e.album.description, "position": e.position}
            | {"order": e.album.order, "cover": e.album.cover_id == photo.id}
            for e in entries
        ],
        "events": [{"name": label.event.name, "belongs": label.belongs} for label in labels],
    }


class _Moment(serializers.DateTimeField):
    def to_internal_value(self, value: Any) -> Any:
        return super().to_internal_value(value).replace(tzinfo=None).isoformat()


class _Face(serializers.ListField):
    def to_internal_value(self, data: Any) -> list[Any]:
        if not isinstance(data, list) or len(data) != 2:
            raise serializers.ValidationError("A face is a name and a box.")
        edge = serializers.FloatField(min_value=0, max_value=1)
        box = serializers.ListField(child=edge, min_length=4, max_length=4, allow_null=True)
        return [serializers.CharField().run_validation(data[0]), box.run_validation(data[1])]


class _InAlbum(serializers.Serializer):
    name = serializers.CharField()
    description = serializers.CharField(allow_blank=True, trim_whitespace=False)
    position = serializers.IntegerField(min_value=0, max_value=10**9)
    order = serializers.ChoiceField(Album.Order.values)
    cover = serializers.BooleanField()


class _Label(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME)
    belongs = serializers.BooleanField()


class _Record(serializers.Serializer):
    """A sidecar is a file like any other, and may have been edited by hand."""

    caption = serializers.CharField(allow_blank=True, trim_whitespace=False)
    rating = serializers.IntegerField(min_value=0, max_value=5, allow_null=True)
    lat = serializers.FloatField(min_value=-90, max_value=90, allow_null=True)
    lon = serializers.FloatField(min_value=-180, max_value=180, allow_null=True)
    offset_minutes = serializers.IntegerField(min_value=-1439, max_value=1439, allow_null=True)
    rotation = serializers.ChoiceField([0, 90, 180, 270])
    date_source = serializers.CharField(max_length=16, allow_blank=True)
    taken_local = _Moment(allow_null=True)
    timeline_at = _Moment()
    keywords = serializers.ListField(child=serializers.CharField())
    people = serializers.ListField(child=_Face())
    filename = serializers.CharField()
    hidden = serializers.BooleanField()
    favourite = serializers.BooleanField()
    albums = _InAlbum(many=True)
    events = _Label(many=True)


def read_record(sidecar: bytes) -> Record | None:
    """None unless Tessera exported this sidecar and its record is sound."""
    try:
        text = fromstring(sidecar).findtext(f".//{{{NAMESPACE}}}Record")
        parsed = _Record(data=json.loads(text or "null"))
    except (SyntaxError, ValueError, RecursionError):
        return None
    return dict(parsed.validated_data) if parsed.is_valid() else None


def apply_record(*, photo: Photo, content: bytes, fresh: bool, **_: Any) -> None:
    """A photo that the library held before joins the albums and events, and keeps its details."""
    if NAMESPACE.encode() not in content or (record := read_record(content)) is None:
        return
    owner, this = photo.owner, Photo.objects.filter(id=photo.id)
    if fresh:
        this.update(filename=clean_filename(record["filename"]), hidden=record["hidden"])
        details = {name: record[name] for name in details_of(photo)}
        apply_details(owner, this, lambda _: details, turning=True).delete()
    if record["favourite"]:
        set_favourite(owner, [photo.id], True)
    for place in record["albums"]:
        album = album_named(owner, place["name"], place["description"])
        if not album.entries.exists():
            Album.objects.filter(id=album.id).update(order=place["order"])
        if add_to_album(owner, album, [photo.id]):
            album.entries.filter(photo=photo).update(position=place["position"])
        if place["cover"]:
            Album.objects.filter(id=album.id, cover=None).update(cover=photo)
    for label in record["events"]:
        event = label_photos_by_name(owner, label["name"], [])
        label_photos(owner, event, [photo.id], label["belongs"])
