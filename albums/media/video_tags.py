"""When, where and with what a video was taken."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, timedelta

from albums.media.dates import capture_at, parse_capture, parse_offset
from albums.media.fields import as_number, clean_caption, clean_names, clean_place, clean_text
from albums.media.types import Capture, Metadata

_APPLE = "com.apple.quicktime."
_ISO_6709 = re.compile(r"([+-]\d+(?:\.\d*)?)([+-]\d+(?:\.\d*)?)")
_AVCHD_MAKERS = {0x0103: "Panasonic", 0x0108: "Sony", 0x1011: "Canon", 0x1104: "JVC"}


def read_container_tags(tags: Mapping[str, str], is_local_time: bool) -> Metadata:
    """From FFmpeg's tags. `is_local_time` is for AVI, whose times are the camera's clock."""
    values = {key.lower().removeprefix(_APPLE): value for key, value in sorted(tags.items())}

    def first(*keys: str) -> str:
        found = next(filter(None, map(values.get, keys)), "")
        # PyAV hands over the bytes that are not UTF-8 as surrogates.
        return clean_text(found.encode(errors="surrogateescape"), len(found))

    place = _ISO_6709.match(first("location.iso6709", "location"))
    lat, lon = clean_place(*map(as_number, place.groups())) if place else (None, None)
    created = parse_capture(first("creation_time"), "video")
    if created and not is_local_time:
        offset = parse_offset(first("com.samsung.android.utc_offset"))
        created = _from_utc(created, offset, lat, lon)
    stated = parse_capture(first("creationdate", "date"), "video")
    has_offset = stated is not None and stated.offset_minutes is not None
    return Metadata(
        capture=stated if has_offset else created or stated,
        lat=lat,
        lon=lon,
        make=clean_text(first("make", "com.android.manufacturer")),
        model=clean_text(first("model", "com.android.model")),
        caption=clean_caption(first("description")),
        keywords=clean_names(first("keywords").split(",")),
        content_id=clean_text(first("content.identifier")),
    )


def _from_utc(
    utc: Capture, offset: int | None, lat: float | None, lon: float | None
) -> Capture | None:
    if offset is None:
        return capture_at(utc.local.replace(tzinfo=UTC), lat, lon, utc.source)
    return replace(utc, local=utc.local + timedelta(minutes=offset), offset_minutes=offset)


def read_avchd(head: bytes) -> Metadata:
    """Camcorders write five-byte records into the H.264 stream, after the letters MDPM."""
    block = head.partition(b"MDPM")[2][:2048].replace(b"\0\0\3", b"\0\0")
    if not block:
        return Metadata()
    records = {block[at]: block[at + 1 : at + 5] for at in range(1, len(block), 5)[: block[0]]}
    # A byte for the zone, then the time in binary-coded decimal.
    stamp = records.get(0x18, b"\xff") + records.get(0x19, b"")
    digits = stamp[1:].hex()
    capture = parse_capture(
        f"{digits[:4]}-{digits[4:6]}-{digits[6:8]}T{stamp[5:].hex(':')}", "video"
    )
    if capture and stamp[0] & 0x1F != 0x1F:
        offset = (stamp[0] & 0x1F) * (-30 if stamp[0] & 0x20 else 30)
        capture = replace(capture, offset_minutes=offset)
    return Metadata(
        capture=capture,
        make=_AVCHD_MAKERS.get(int.from_bytes(records.get(0xE0, b"")[:2]), ""),
        model=clean_text(b"".join(records.get(tag, b"") for tag in (0xE4, 0xE5, 0xE6))),
    )
