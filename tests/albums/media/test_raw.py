"""Metadata in makers' own RAW containers, on small files built here."""

from datetime import datetime

import pytest
from PIL.ExifTags import GPS, Base

from albums.media.formats import identify
from albums.media.raw import read_raw_metadata
from albums.media.read import read_media
from albums.media.types import Capture, Metadata, UnreadableMedia
from tests.albums.media.samples import exif

CAMERA = {Base.Make: "Maker"}
SHOT = {Base.DateTimeOriginal: "2019:08:21 15:00:00"}
PLACE = {GPS.GPSLatitude: (1, 30, 0), GPS.GPSLongitude: (2, 0, 0)}


def tiff(*directories):
    return exif(*directories).removeprefix(b"Exif\0\0")


def box(kind, *contents):
    content = b"".join(contents)
    return (len(content) + 8).to_bytes(4) + kind + content


ORF = b"MMOR" + tiff(CAMERA, SHOT, PLACE)[4:]
CR3 = box(b"ftyp", b"crx ") + box(
    b"moov",
    box(
        b"uuid",
        bytes(16),
        box(b"CMT1", tiff(CAMERA)),
        box(b"CMT2", tiff(SHOT)),
        box(b"CMT4", tiff(PLACE)),
    ),
)


@pytest.mark.parametrize("data", [ORF, CR3], ids=["ORF", "CR3"])
def test_date_place_and_camera(data, stored):
    path = stored(data)
    assert read_raw_metadata(path, identify(path), 1, (3, 2)) == Metadata(
        Capture(datetime(2019, 8, 21, 15), None, "exif"), 1.5, 2, "Maker"
    )


def test_an_unknown_camera_is_named_as_the_cause(stored):
    with pytest.raises(UnreadableMedia, match="from a camera"):
        read_media(stored(ORF + bytes(100_000)))
