import re

import av
import pytest
from PIL import Image, ImageCms, ImageSequence, PngImagePlugin
from PIL.ExifTags import GPS, Base

from albums.media import jpeg
from albums.media.read import read_media
from albums.media.strip import write_stripped
from albums.media.types import Metadata, UnreadableMedia
from tests.albums.media.samples import (
    BLUE,
    GREEN,
    GREY,
    RED,
    camera_files,
    corners,
    difference,
    encoded,
    exif,
    quarters,
    video,
    xmp,
)
from tests.shared import CAMERA_FILES, needs_shared

MEDIA = camera_files("photo", "video")
TELLTALES = rb"Apple|apple|Google|samsung|ns\.adobe|Photoshop|MDPM|ISO6709|\xa9xyz|loci|mebx"


def frames(path):
    with Image.open(path) as image:
        return [frame.convert("RGBA").tobytes() for frame in ImageSequence.Iterator(image)]


@needs_shared
@pytest.mark.parametrize("name", MEDIA)
def test_camera_files_lose_their_metadata_and_keep_their_looks(name, tmp_path):
    target = tmp_path / "out"
    mime = write_stripped(CAMERA_FILES / name, target)
    before, after = read_media(CAMERA_FILES / name), read_media(target)
    assert (after.mime, after.metadata, after.has_motion) == (mime, Metadata(), False)
    assert (after.width, after.height) == (before.width, before.height)
    tolerance = 0.1 if mime == before.mime else 20 if name.startswith("raw") else 6
    assert difference(after.image.resize((16, 16)), before.image.resize((16, 16))) < tolerance
    data = target.read_bytes()
    assert not re.search(TELLTALES, data)
    assert not before.metadata.model or before.metadata.model.encode() not in data
    if after.kind == "video":
        with av.open(str(target)) as container:
            assert [stream.type for stream in container.streams] == ["video", "audio"]
    elif mime == "image/jpeg":
        assert set(Image.open(target).getexif()) <= {Base.Orientation}
        assert data.count(b"\xff\xd8\xff") == 1


@pytest.mark.parametrize(
    ("format", "options"),
    [
        ("JPEG", {}),
        ("JPEG", {"progressive": True, "restart_marker_rows": 1}),
        ("PNG", {"save_all": True}),
        ("WEBP", {}),
        ("WEBP", {"save_all": True}),
        ("GIF", {"save_all": True}),
    ],
)
def test_web_formats_keep_every_pixel(format, options, stored, tmp_path):
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", "secret")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = encoded(
        quarters(),
        format,
        exif=exif({Base.Model: "secret"}, gps={GPS.GPSMapDatum: "secret"}),
        xmp=xmp("secret").encode(),
        comment=b"secret",
        pnginfo=text,
        icc_profile=profile[:100] + b"secret" + profile[106:],
        append_images=[quarters().rotate(180)],
        **options,
    )
    source, target = stored(data + b"secret trailer"), tmp_path / "out"
    assert write_stripped(source, target) == Image.MIME[format]
    assert b"secret" not in target.read_bytes()
    assert frames(target) == frames(source)
    if format != "GIF":
        kept = Image.open(target).info["icc_profile"]
        assert kept[36:40] == b"acsp" and b"secret" not in kept


def test_a_segment_between_scans_is_dropped(stored, tmp_path):
    parts = list(jpeg.segments(encoded(quarters(), progressive=True)))
    parts.insert(-2, jpeg.segment(0xE1, b"secret"))
    write_stripped(stored(jpeg.START + b"".join(parts)), tmp_path / "out")
    assert b"secret" not in (tmp_path / "out").read_bytes()
    assert read_media(tmp_path / "out").width == 96


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "video"])
def test_the_users_rotation_is_kept(format, stored, tmp_path):
    source = stored(video() if format == "video" else encoded(quarters(), format))
    write_stripped(source, tmp_path / "out", rotation=90)
    assert difference(corners(read_media(tmp_path / "out").image), [BLUE, RED, GREY, GREEN]) < 5


def test_messages_inside_a_video_stream_are_dropped(stored, tmp_path):
    data = video()
    write_stripped(stored(data), tmp_path / "out")
    assert b"x264 - core" in data
    assert b"x264 - core" not in (tmp_path / "out").read_bytes()


def test_nothing_is_written_for_a_file_that_is_no_photo(stored, tmp_path):
    with pytest.raises(UnreadableMedia):
        write_stripped(stored(b"secret"), tmp_path / "out")
    assert not (tmp_path / "out").exists()
