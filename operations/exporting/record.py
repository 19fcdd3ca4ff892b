"""All that a user has said about a photo, as it travels in an exported sidecar."""

import json
from typing import Any

from defusedxml.ElementTree import fromstring
from django.db import transaction
from rest_framework import serializers

from albums.editing.changes import details_of
from albums.editing.edits import set_details, set_favourite
from albums.importing.ingest import clean_filename
from albums.media.sidecar_privacy import RECORD_NAMESPACE
from albums.models import Held, Photo, Unapproved
from albums.photos.unapproved import withhold
from operations.exporting.albums import EntrySerializer, entries_of, restore_entry
from operations.exporting.events import LabelSerializer, labels_of, restore_label

Record = dict[str, Any]


def record_of(photo: Photo) -> Record:
    # Its export may yet say that it is private, which no other library will hear.
    in_doubt = Held.objects.filter(photo=photo, awaits_sidecar=True)
    return {
        **details_of(photo),
        "filename": photo.filename,
        "kind": photo.kind,
        "hidden": photo.hidden or in_doubt.exists(),
        "unapproved": Unapproved.objects.filter(photo=photo).exists(),
        "favourite": photo.favourites.filter(user=photo.owner).exists(),
        "albums": entries_of(photo),
        "events": labels_of(photo),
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
    kind = serializers.ChoiceField(Photo.Kind.values, required=False)
    hidden = serializers.BooleanField()
    unapproved = serializers.BooleanField(default=False)
    favourite = serializers.BooleanField()
    albums = EntrySerializer(many=True)
    events = LabelSerializer(many=True)


def is_exported(sidecar: bytes) -> bool:
    return RECORD_NAMESPACE.encode() in sidecar


def read_record(sidecar: bytes) -> Record | None:
    """None unless Tessera exported this sidecar and its record is sound."""
    try:
        text = fromstring(sidecar).findtext(f".//{{{RECORD_NAMESPACE}}}Record")
        parsed = _Record(data=json.loads(text or "null"))
    except (SyntaxError, ValueError, RecursionError):
        return None
    return dict(parsed.validated_data) if parsed.is_valid() else None


def apply_record(*, photo: Photo, content: bytes, fresh: bool, **_: Any) -> None:
    """A photo that the library held before joins the albums and events, and keeps its details.

    The importer has hidden the photo already, where the record says so.
    """
    if not is_exported(content) or (record := read_record(content)) is None:
        return
    if fresh:
        _restore_details(photo, record)
    with transaction.atomic():
        if record["favourite"]:
            set_favourite(photo.owner, [photo.id], True)
        for entry in record["albums"]:
            restore_entry(photo, entry)
        for label in record["events"]:
            restore_label(photo, label)
        # Last, because it takes back what joining the albums has granted.
        if fresh and record["unapproved"]:
            withhold(photo)


def _restore_details(photo: Photo, record: Record) -> None:
    this = Photo.objects.filter(id=photo.id)
    # A clip that has not joined its still keeps its own name.
    if record.get("kind", photo.kind) == photo.kind:
        this.update(filename=clean_filename(record["filename"]))
    details = {name: record[name] for name in details_of(photo)}
    set_details(photo.owner, this.get(), details).delete()
