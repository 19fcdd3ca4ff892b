"""Real files from cameras and phones, against what exiftool reads in them."""

import io
import pickle
from datetime import datetime, timedelta

import pytest
from PIL import Image
from PIL.ExifTags import Base

from albums.media.dates import parse_offset
from albums.media.formats import identify
from albums.media.motion import extract_clip
from albums.media.read import read_media, render_preview
from albums.media.sidecars import match_sidecars, read_sidecar, read_takeout_album
from albums.media.types import UnreadableMedia
from tests.albums.media.samples import camera_files, difference
from tests.shared import CAMERA_FILES, needs_shared

pytestmark = needs_shared

MEDIA, SIDECARS = camera_files("photo", "video"), camera_files("sidecar")
MIMES = {
    "MPO": "image/jpeg",
    "DNG": "image/x-adobe-dng",
    "MOV": "video/quicktime",
    "MP4": "video/mp4",
    "M2TS": "video/mp2t",
    "AVI": "video/x-msvideo",
}
# exiftool prints the number that AVCHD gives a maker.
MAKERS = {"264": "Sony"}


def assert_metadata(metadata, expected):
    capture = metadata.capture
    if expected.get("taken_local"):
        assert capture.local.isoformat() == expected["taken_local"]
        assert capture.offset_minutes == parse_offset(expected["utc_offset"] or "")
    elif expected.get("taken_utc"):
        instant = capture.local - timedelta(minutes=capture.offset_minutes)
        assert f"{instant.isoformat()}Z" == expected["taken_utc"]
    elif expected.get("taken_date"):
        assert capture.local == datetime.fromisoformat(expected["taken_date"])
    else:
        assert capture is None
    place = expected.get("lat"), expected.get("lon")
    assert (metadata.lat, metadata.lon) == pytest.approx(place, abs=1e-5)
    make = expected.get("make") or ""
    assert (metadata.make, metadata.model) == (MAKERS.get(make, make), expected.get("model") or "")
    assert metadata.keywords == expected.get("keywords", [])
    assert metadata.caption == (expected.get("caption") or "")


@pytest.mark.parametrize("name", MEDIA)
def test_media_file(name, stored):
    expected = MEDIA[name]
    media = pickle.loads(pickle.dumps(read_media(stored((CAMERA_FILES / name).read_bytes()))))
    assert media.kind == expected["kind"]
    assert media.mime == MIMES.get(expected["format"], f"image/{expected['format'].lower()}")
    assert (media.width, media.height) == (expected["width"], expected["height"])
    assert media.duration == pytest.approx(expected.get("duration_s"), abs=0.04)
    assert media.has_motion == ("motion" in name)
    assert media.playable == (name == "video/android_h264_gps.mp4")
    assert_metadata(media.metadata, expected)
    assert media.metadata.content_id == expected.get("content_id", "")
    image = media.image
    assert image.width / image.height == pytest.approx(media.width / media.height, rel=0.01)
    assert min(224, media.width, media.height) <= min(image.size) <= 300
    thumbnail = Image.open(io.BytesIO(media.thumbnail))
    assert (thumbnail.size, [kind for kind, _ in thumbnail.applist]) == (image.size, ["APP0"])


@pytest.mark.parametrize("name", SIDECARS)
def test_sidecar_file(name):
    expected, path = SIDECARS[name], CAMERA_FILES / name
    metadata, album = read_sidecar(path.read_bytes()), read_takeout_album(path.read_bytes())
    if expected["format"] == "AAE":
        assert (metadata, album) == (None, None)
    elif "belongs_to" in expected:
        assert album is None
        assert_metadata(metadata, expected)
        assert metadata.favorite == expected.get("favorite", False)
        owner = (CAMERA_FILES / expected["belongs_to"]).name
        neighbours = [file.name for file in path.parent.iterdir()]
        assert match_sidecars([owner], neighbours) == {owner: [path.name]}
    else:
        assert (metadata, album.title) == (None, expected["title"])


def picture(name):
    return read_media(CAMERA_FILES / name).image


@pytest.mark.parametrize("orientation", range(2, 9))
def test_every_orientation_shows_the_same_scene(orientation):
    turned = picture(f"orientation/Landscape_{orientation}.jpg")
    assert difference(turned, picture("orientation/Landscape_1.jpg")) < 4


def test_heic_with_only_an_exif_orientation_has_its_sky_on_top():
    image = picture("heic/iphone7_exif_rotation_only.heic")
    top, bottom = image.resize((1, 2)).get_flattened_data()
    assert top[2] > bottom[2] + 50


@pytest.mark.parametrize("name", ["heic/iphone15pro_rotated.heic", "raw/canon_eos_6d.dng"])
def test_an_embedded_preview_looks_like_the_full_picture(name):
    media = read_media(CAMERA_FILES / name)
    full = Image.open(io.BytesIO(render_preview(CAMERA_FILES / name, long_side=None)))
    assert full.size == (media.width, media.height)
    assert difference(full.resize(media.image.size), media.image) < 20


@pytest.mark.parametrize("name", ["raw/canon_eos_6d.dng", "raw/colorchart.dng"])
def test_raw_files_turn_by_their_own_orientation(name, stored):
    data = (CAMERA_FILES / name).read_bytes()
    order = "little" if data.startswith(b"II") else "big"
    entry = b"".join(n.to_bytes(size, order) for n, size in ((0x112, 2), (3, 2), (1, 4)))
    turned = data.replace(entry + (1).to_bytes(2, order), entry + (6).to_bytes(2, order))
    expected = picture(name).rotate(-90, expand=True)
    assert difference(read_media(stored(turned)).image, expected) < 1


def test_a_raw_without_the_dng_mark_is_not_opened_as_its_preview(stored):
    # Laid out as Nikon's and Sony's files are: a preview first, the sensor's data below it.
    tags = Image.Exif()
    tags.update({Base.Make: "NIKON", Base.NewSubfileType: 1, Base.SubIFDs: 8})
    assert identify(stored(tags.tobytes().removeprefix(b"Exif\0\0"))).family == "raw"
    assert identify(CAMERA_FILES / "other/scan_epson.tiff").family == "still"


def test_display_p3_is_converted():
    unconverted = picture("jpeg/display_p3_profile_stripped.jpg")
    assert difference(picture("jpeg/display_p3.jpg"), unconverted) == pytest.approx(4.8, abs=0.7)


def test_cmyk_is_converted_by_its_profile():
    naive = Image.open(CAMERA_FILES / "jpeg/cmyk.jpg").convert("RGB")
    image = picture("jpeg/cmyk.jpg")
    assert min(image.getpixel((2, 2))) > 245
    assert difference(image, naive) > 3


def test_face_regions_follow_the_picture_as_it_turns():
    path = CAMERA_FILES / "jpeg/grayscale_rotated_faces.jpg"
    marie, pierre = read_media(path).metadata.people
    assert (marie.name, pierre.name) == ("Marie Curie", "Pierre Curie")
    assert marie.box == pytest.approx((0.312, 0.209, 0.425, 0.407), abs=0.001)
    turned = read_media(path, rotation=90).metadata.people[0]
    assert turned.box == pytest.approx((0.593, 0.312, 0.791, 0.425), abs=0.001)


@pytest.mark.parametrize("name", ["live/google_motion.jpg", "live/samsung_motion.heic"])
def test_motion_clips_are_videos(name, stored):
    clip = read_media(stored(extract_clip(CAMERA_FILES / name)))
    assert clip.kind == "video"
    assert clip.duration > 3


@pytest.mark.parametrize(
    "name",
    [
        "jpeg/ultrahdr_pixel8.jpg",
        "heic/iphone15pro_rotated.heic",
        "other/srgb_8bit.avif",
        "other/scan_epson.tiff",
        "raw/canon_eos_6d.dng",
        "raw/colorchart.dng",
        "video/ipad_hevc_rotated.mov",
        "video/android_h264_gps.mp4",
    ],
)
def test_half_a_file_is_cut_off(name, stored):
    data = (CAMERA_FILES / name).read_bytes()
    with pytest.raises(UnreadableMedia, match="cut off"):
        read_media(stored(data[: len(data) // 2]))
