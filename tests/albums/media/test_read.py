import io
import struct
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from PIL.ExifTags import GPS, IFD, Base

from albums.media import jpeg, pixels
from albums.media.motion import extract_clip
from albums.media.read import read_media, render_preview
from albums.media.types import Capture, UnreadableMedia
from tests.albums.media.samples import (
    BLUE,
    GREEN,
    GREY,
    RED,
    UPRIGHT,
    corners,
    difference,
    encoded,
    exif,
    quarters,
    video,
    xmp,
)

pillow_heif.register_heif_opener()

FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"]
NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (128, 160, 3), np.uint8))


@pytest.fixture
def metadata_of(stored):
    return lambda **options: read_media(stored(encoded(quarters(), **options))).metadata


@pytest.mark.parametrize("format", FORMATS)
def test_a_photo_is_turned_exactly_once(format, stored):
    sideways = quarters().rotate(90, expand=True)
    media = read_media(stored(encoded(sideways, format, exif=exif({Base.Orientation: 6}))))
    assert (media.width, media.height) == media.image.size == (96, 64)
    assert difference(corners(media.image), UPRIGHT) < 5


def test_the_users_rotation_is_clockwise(stored):
    path = stored(encoded(quarters((900, 600))))
    media, preview = read_media(path, 90), Image.open(io.BytesIO(render_preview(path, 90, 90)))
    assert (media.width, media.height, preview.size) == (600, 900, (60, 90))
    for image in (media.image, preview):
        assert difference(corners(image), [BLUE, RED, GREY, GREEN]) < 5


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_turns_compose_and_boxes_follow(orientation, rotation):
    image = Image.new("L", (10, 20))
    image.paste(255, (1, 2, 4, 8))
    stepwise = pixels.orient(image, orientation).rotate(-rotation, expand=True)
    both = pixels.turned(orientation, rotation)
    assert pixels.orient(image, both).tobytes() == stepwise.tobytes()
    box = np.array(pixels.orient_box((0.1, 0.1, 0.4, 0.4), both)) * (stepwise.size * 2)
    assert box == pytest.approx(stepwise.getbbox())


@settings(derandomize=True)
@given(st.tuples(st.integers(1, 60_000), st.integers(1, 60_000)))
def test_small_pictures_suit_the_model_and_are_never_enlarged(size):
    small = pixels.fit_small(size)
    for side, original in zip(small, size, strict=True):
        assert min(224, original) <= side <= min(4096, original)
    assert min(small) <= 300


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
def test_sixteen_bit_grey_is_scaled(format, stored):
    image = Image.fromarray(np.full((8, 8), 0x4040, np.uint16))
    assert read_media(stored(encoded(image, format))).color == "#404040"


@pytest.mark.parametrize("mode", ["RGBA", "LA"])
def test_transparency_shows_white(mode, stored):
    assert read_media(stored(encoded(Image.new(mode, (8, 8)), "PNG"))).color == "#ffffff"


def test_a_camera_set_to_adobe_rgb_needs_no_profile(stored):
    tags = exif(shot={Base.ColorSpace: 0xFFFF, IFD.Interop: {1: "R03"}})
    # sRGB's pure green, as Adobe RGB writes it.
    data = encoded(Image.new("RGB", (8, 8), (144, 255, 60)), "PNG", exif=tags)
    assert read_media(stored(data)).image.getpixel((0, 0)) == pytest.approx((0, 255, 0), abs=12)


def test_a_heic_may_name_its_colours(stored):
    colors = {"color_primaries": 12, "transfer_characteristics": 13, "matrix_coefficients": 6}
    # sRGB's (200, 30, 30), as Display P3 writes it.
    data = encoded(Image.new("RGB", (64, 64), (184, 50, 41)), "HEIF", full_range_flag=1, **colors)
    assert read_media(stored(data)).image.getpixel((9, 9)) == pytest.approx(RED, abs=5)


def test_a_broken_profile_is_ignored(stored):
    media = read_media(stored(encoded(quarters(), icc_profile=b"nonsense" * 30)))
    assert difference(corners(media.image), UPRIGHT) < 5


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_may_lack_its_end_marker_but_no_pixels(options, stored):
    data = encoded(NOISE, **options)
    assert read_media(stored(data[:-2])).thumbnail == read_media(stored(data)).thumbnail
    for share in (0.01, 0.3, 0.6, 0.95):
        with pytest.raises(UnreadableMedia, match="cut off"):
            read_media(stored(data[: int(len(data) * share)]))


@pytest.mark.parametrize("format", [*FORMATS, "GIF", "BMP"])
def test_cut_off_files_say_so(format, stored):
    data = encoded(NOISE, format)
    with pytest.raises(UnreadableMedia, match="cut off"):
        read_media(stored(data[: len(data) // 2]))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"Grocery list", "not a photo"),
        (b"%PDF-1.7", "not a photo"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a photo"),
        (b"#EXTM3U\n#EXTINF:1,\nclip.ts\n", "not a photo"),
    ],
)
def test_other_files_say_what_is_wrong(data, message, stored):
    with pytest.raises(UnreadableMedia, match=message):
        read_media(stored(data))


def test_a_missing_file_is_not_blamed_on_its_content(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_media(tmp_path / "gone")


def claiming_size(width, height):
    """A mid-grey JPEG, in which every block of eight by eight pixels is two zero bits."""
    table = b"\1" + bytes(16)
    return b"".join(
        [
            jpeg.START,
            jpeg.segment(0xDB, b"\0" + b"\1" * 64),
            jpeg.segment(0xC0, struct.pack(">BHH", 8, height, width) + b"\1\1\x11\0"),
            jpeg.segment(0xC4, b"\x00" + table + b"\x10" + table),
            jpeg.segment(0xDA, b"\1\1\0\0\x3f\0"),
            bytes(width * height // 256 + 1),
            jpeg.END,
        ]
    )


def test_200_megapixels_are_ordinary(stored):
    media = read_media(stored(claiming_size(16320, 12240)))
    assert (media.width, media.image.size, media.color) == (16320, (400, 300), "#808080")


@pytest.mark.parametrize("side", [18_000, 30_000])
def test_too_many_pixels_are_refused(side, stored):
    with pytest.raises(UnreadableMedia, match="too many pixels"):
        read_media(stored(claiming_size(side, side)))


def test_the_capture_time_goes_with_its_own_offset(metadata_of):
    tags = {Base.DateTimeOriginal: "2019:08:21 15:00:00", Base.OffsetTime: "-08:00"}
    local = datetime(2019, 8, 21, 15)
    assert metadata_of(exif=exif(shot=tags)).capture == Capture(local, None, "exif")
    tags[Base.OffsetTimeOriginal] = "+05:45"
    assert metadata_of(exif=exif(shot=tags)).capture == Capture(local, 345, "exif")


@pytest.mark.parametrize(
    ("lat", "lon", "place"),
    [(0, 0, (None, None)), (0, 32, (0, -32)), (51, 0, (51, 0)), (95, 10, (None, None))],
)
def test_only_zero_zero_is_no_place(lat, lon, place, metadata_of):
    gps = {
        GPS.GPSLatitude: (lat, 0, 0),
        GPS.GPSLatitudeRef: "N",
        GPS.GPSLongitude: (lon, 0, 0),
        GPS.GPSLongitudeRef: "W",
    }
    metadata = metadata_of(exif=exif(gps=gps))
    assert (metadata.lat, metadata.lon) == place


@pytest.mark.parametrize(
    ("written", "caption"),
    [
        ("Été à Besançon".encode(), "Été à Besançon"),
        ("Été à Besançon".encode("cp1252"), "Été à Besançon"),
        (b"Picnic\0\0leftovers", "Picnic"),
        (b"OLYMPUS DIGITAL CAMERA         ", ""),
        (b"My first digital camera", "My first digital camera"),
    ],
)
def test_captions(written, caption, metadata_of):
    assert metadata_of(exif=exif({Base.ImageDescription: written})).caption == caption


def test_windows_keywords_and_rating(metadata_of):
    tags = {Base.XPKeywords: "Zoë;海\0".encode("utf-16-le"), Base.Rating: 4}
    metadata = metadata_of(exif=exif(tags))
    assert (metadata.keywords, metadata.rating) == (["Zoë", "海"], 4)


def test_an_iphone_burst(metadata_of):
    note = b"Apple iOS\0\0\1MM" + struct.pack(">HHHII4x", 1, 0x0B, 2, 6, 32) + b"AB-12\0"
    assert metadata_of(exif=exif(shot={Base.MakerNote: note})).burst_id == "AB-12"


def test_one_damaged_block_costs_only_itself(metadata_of):
    packet = xmp(attributes='xmp:Rating="3"').encode()
    assert metadata_of(exif=b"Exif\0\0rubbish!", xmp=packet).rating == 3
    assert metadata_of(exif=exif({Base.Make: "Canon"}), xmp=packet[:50]).make == "Canon"


def test_a_motion_clip_is_found_between_other_trailers(stored):
    still, clip = encoded(quarters()), video()
    path = stored(still + b"ftyp MotionPhoto_Data" + clip + b"\0\0\0\x08SEFH trailer")
    assert read_media(path).has_motion
    assert extract_clip(path) == clip
    damaged = stored(still + clip[:-40])
    assert not read_media(damaged).has_motion
    with pytest.raises(UnreadableMedia, match="no motion clip"):
        extract_clip(damaged)


def test_a_jpeg_loads_no_heavy_library(stored):
    script = (
        "import pathlib, sys; from albums.media.read import read_media;"
        "read_media(pathlib.Path(sys.argv[1]));"
        "print({'av', 'django', 'pillow_heif', 'rawpy', 'tzfpy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, stored(encoded(quarters()))]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[3]).strip() == b"set()"
