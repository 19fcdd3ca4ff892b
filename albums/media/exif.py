"""EXIF and IPTC, as Pillow parses them."""

import io
from collections.abc import Mapping
from dataclasses import replace
from typing import IO, Any

from PIL import Image
from PIL.ExifTags import GPS, IFD, Base, Interop

from albums.media.dates import parse_capture, parse_offset
from albums.media.failures import reporting_damage
from albums.media.fields import (
    clean_caption,
    clean_names,
    clean_place,
    clean_rating,
    clean_text,
    from_sexagesimal,
)
from albums.media.types import Capture, Metadata

_TIME_TAGS = (
    (Base.DateTimeOriginal, Base.OffsetTimeOriginal),
    (Base.DateTimeDigitized, Base.OffsetTimeDigitized),
)
_IPTC_KEYWORDS, _IPTC_DATE, _IPTC_TIME, _IPTC_CAPTION = (2, 25), (2, 55), (2, 60), (2, 120)
_APPLE_BURST_ID, _APPLE_CONTENT_ID = 0x0B, 0x11
_UNCALIBRATED = 0xFFFF


def open_directory(file: IO[bytes], byte_order: bytes, offset: int) -> Image.Exif:
    """A TIFF directory whose header Pillow would not accept, as in RAW files and maker notes."""
    exif = Image.Exif()
    exif.endian = "<" if byte_order == b"II" else ">"
    with reporting_damage():
        exif.load_from_fp(file, offset)
    return exif


def stored_orientation(exif: Image.Exif) -> int:
    value = exif.get(Base.Orientation, 1)
    return int(value) if value in range(1, 9) else 1


def declares_adobe_rgb(exif: Image.Exif) -> bool:
    """Cameras set to Adobe RGB say so in EXIF and embed no profile."""
    tags = exif.get_ifd(IFD.Exif)
    return (
        tags.get(Base.ColorSpace) == _UNCALIBRATED
        and IFD.Interop in tags
        and exif.get_ifd(IFD.Interop).get(Interop.InteropIndex) == "R03"
    )


def read_exif(exif: Image.Exif) -> Metadata:
    return read_tags({**exif, **exif.get_ifd(IFD.Exif)}, exif.get_ifd(IFD.GPSInfo))


def read_tags(tags: Mapping[int, Any], gps: Mapping[int, Any]) -> Metadata:
    apple = _apple_tags(tags.get(Base.MakerNote))
    lat, lon = clean_place(
        _coordinate(gps, GPS.GPSLatitude, GPS.GPSLatitudeRef),
        _coordinate(gps, GPS.GPSLongitude, GPS.GPSLongitudeRef),
    )
    make, model = (clean_text(_as_written(tags.get(tag))) for tag in (Base.Make, Base.Model))
    caption = clean_caption(_as_written(tags.get(Base.ImageDescription)))
    return Metadata(
        capture=_capture(tags),
        lat=lat,
        lon=lon,
        make=make,
        model=model,
        caption=_windows_text(tags.get(Base.XPTitle)) if caption in ("", make, model) else caption,
        keywords=clean_names(_windows_text(tags.get(Base.XPKeywords)).split(";")),
        rating=clean_rating(tags.get(Base.Rating)),
        content_id=clean_text(apple.get(_APPLE_CONTENT_ID)),
        burst_id=clean_text(apple.get(_APPLE_BURST_ID)),
    )


def read_iptc(records: Mapping[tuple[int, int], Any]) -> Metadata:
    keywords = records.get(_IPTC_KEYWORDS, [])
    day, time = clean_text(records.get(_IPTC_DATE)), clean_text(records.get(_IPTC_TIME)) or "000000"
    return Metadata(
        capture=parse_capture(
            f"{day[:4]}-{day[4:6]}-{day[6:]}T{time[:2]}:{time[2:4]}:{time[4:]}", "iptc"
        ),
        caption=clean_caption(records.get(_IPTC_CAPTION)),
        keywords=clean_names(keywords if isinstance(keywords, list) else [keywords]),
    )


def _apple_tags(note: object) -> Mapping[int, Any]:
    if not isinstance(note, bytes) or not note.startswith(b"Apple iOS\0"):
        return {}
    return open_directory(io.BytesIO(note), note[12:14], 14)


def _capture(tags: Mapping[int, Any]) -> Capture | None:
    for time_tag, offset_tag in _TIME_TAGS:
        if capture := parse_capture(clean_text(tags.get(time_tag)), "exif"):
            offset = parse_offset(clean_text(tags.get(offset_tag)))
            return capture if offset is None else replace(capture, offset_minutes=offset)
    return None


def _coordinate(gps: Mapping[int, Any], value_tag: int, hemisphere_tag: int) -> float:
    value = gps.get(value_tag)
    parts = value if isinstance(value, tuple) else (value,)
    return from_sexagesimal(parts, clean_text(gps.get(hemisphere_tag)))


def _as_written(value: object) -> object:
    """Pillow reads EXIF text as Latin-1, though most writers put UTF-8 there."""
    return value.encode("latin-1", "replace") if isinstance(value, str) else value


def _windows_text(value: object) -> str:
    if not isinstance(value, bytes):
        return ""
    return clean_caption(value.decode("utf-16-le", "ignore"))
