"""Files that describe a photo from beside it: XMP, and Google Takeout's JSON."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from albums.media.dates import capture_at
from albums.media.fields import (
    MAX_CAPTION,
    as_number,
    clean_caption,
    clean_place,
    clean_text,
    distinct_people,
    merge,
)
from albums.media.sidecar_names import is_sidecar_name, match_sidecars
from albums.media.types import Face, Metadata
from albums.media.xmp import read_xmp

__all__ = [
    "MAX_SIDECAR_BYTES",
    "TakeoutAlbum",
    "is_sidecar_name",
    "match_sidecars",
    "merge",
    "read_sidecar",
    "read_takeout_album",
]

MAX_SIDECAR_BYTES = 16 * 1024 * 1024

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_PHOTO_KEYS = {"photoTakenTime", "creationTime", "imageViews"}
_ALBUM_KEYS = {"access", "date", "enrichments", "sharedAlbumComments"}


@dataclass(frozen=True)
class TakeoutAlbum:
    title: str
    description: str


def read_sidecar(data: bytes) -> Metadata | None:
    """What a sidecar says about its photo. None for any other file, or a damaged one."""
    text = _text(data)
    if not text.startswith("<"):
        record = _json_object(text)
        return _read_takeout(record) if record.keys() & _PHOTO_KEYS else None
    try:
        metadata = read_xmp(text, "sidecar")
    except (SyntaxError, ValueError):  # Malformed XML, or XML that defines entities.
        return None
    if metadata:
        metadata.is_edit = True
    return metadata


def read_takeout_album(data: bytes) -> TakeoutAlbum | None:
    """The album that a Takeout folder stands for, whatever language names the file."""
    record = _json_object(_text(data))
    if "albumData" in record:  # Older exports.
        record = _object(record["albumData"])
    title = clean_text(record.get("title"))
    if not title or record.keys() & _PHOTO_KEYS:
        return None
    if not (record.keys() & _ALBUM_KEYS or record.keys() <= {"title", "description"}):
        return None
    return TakeoutAlbum(title, clean_text(record.get("description"), MAX_CAPTION))


def _text(data: bytes) -> str:
    if len(data) > MAX_SIDECAR_BYTES:
        return ""
    return data.decode(json.detect_encoding(data), "replace").strip()


def _json_object(text: str) -> dict[str, Any]:
    try:
        return _object(json.loads(text, strict=False))
    except (ValueError, RecursionError):
        return {}


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _read_takeout(record: dict[str, Any]) -> Metadata:
    lat, lon = _place(record.get("geoData"))
    if lat is None:
        lat, lon = _place(record.get("geoDataExif"))
    # Not creationTime, which is when the photo was uploaded.
    seconds = as_number(_object(record.get("photoTakenTime")).get("timestamp"))
    taken = _EPOCH + timedelta(seconds=seconds) if 0 < abs(seconds) < 1e10 else None
    people = record.get("people")
    names = [_object(person).get("name") for person in people] if isinstance(people, list) else []
    return Metadata(
        capture=capture_at(taken, lat, lon, "takeout") if taken else None,
        lat=lat,
        lon=lon,
        caption=clean_caption(record.get("description")),
        people=distinct_people(Face(clean_text(name)) for name in names),
        favorite=record.get("favorited") is True,
        locked=record.get("inLockedFolder") is True,
        archived=record.get("archived") is True,
        trashed=record.get("trashed") is True or record.get("inTrash") is True,
    )


def _place(value: object) -> tuple[float, float] | tuple[None, None]:
    place = _object(value)
    return clean_place(as_number(place.get("latitude")), as_number(place.get("longitude")))
