"""What no photo's sidecar can carry: empty albums and events, and how events are nested."""

import json
from typing import Any

from django.core.exceptions import ValidationError
from rest_framework import serializers

from accounts.models import User
from albums.media.sidecar_privacy import MANIFEST_FORMAT
from albums.media.types import UnreadableMedia
from operations.exporting.albums import AlbumSerializer, describe_album, restore_album
from operations.exporting.events import PlacedEventSerializer, placed_events, restore_place

MANIFEST_NAME = "Tessera albums and events.json"
DAMAGED = "The list of albums and events is damaged. Export it again."


class _Manifest(serializers.Serializer):
    albums = AlbumSerializer(many=True)
    events = PlacedEventSerializer(many=True)


def manifest_of(owner: User) -> bytes | None:
    """None if there is nothing to list."""
    albums = owner.albums.filter(automatic=False).order_by("created_at")
    listed = {"albums": [describe_album(album) for album in albums], "events": placed_events(owner)}
    if not any(listed.values()):
        return None
    return json.dumps({"format": MANIFEST_FORMAT, **listed}, ensure_ascii=False, indent=1).encode()


def apply_manifest(*, owner: User, content: bytes, **_: Any) -> None:
    """Safe to repeat, and gives the same before its photos arrive as after."""
    try:
        manifest = _Manifest(data=json.loads(content))
    except (ValueError, RecursionError) as error:
        raise UnreadableMedia(DAMAGED) from error
    if not manifest.is_valid():
        raise UnreadableMedia(DAMAGED)
    try:
        for album in manifest.validated_data["albums"]:
            restore_album(owner, album)
        for event in manifest.validated_data["events"]:
            restore_place(owner, event)
    except (ValidationError, serializers.ValidationError) as error:
        (limit,) = serializers.as_serializer_error(error)["non_field_errors"]
        raise UnreadableMedia(limit) from error
