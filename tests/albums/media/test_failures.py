"""Only a decoder's refusal of the bytes counts as damage."""

import errno
import random
from contextlib import suppress

import av
import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from albums.media import pixels
from albums.media.read import read_media, render_preview
from albums.media.strip import write_stripped
from albums.media.types import DecoderFailed, UnreadableMedia
from albums.media.video import transcode
from tests.albums.media.samples import encoded, quarters, video
from tests.shared import CAMERA_FILES, needs_shared

register_heif_opener()

STILLS = ["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "HEIF", "AVIF"]
VIDEOS = ["mp4", "avi", "mpegts", "matroska"]


def sample(format):
    return encoded(quarters(), format) if format in STILLS else video(format)


def raising(error):
    def fail(*arguments, **options):
        raise error

    return fail


@pytest.mark.parametrize("error", [TypeError, ValueError, IndexError, RuntimeError, OSError])
@pytest.mark.parametrize("format", ["JPEG", "HEIF", "mp4"])
def test_an_error_in_our_code_is_not_called_damage(error, format, stored, monkeypatch, caplog):
    path = stored(sample(format))
    monkeypatch.setattr(pixels, "orient_size", raising(error("our mistake")))
    for read in (read_media, render_preview):
        with pytest.raises(DecoderFailed, match=f"its own .{error.__name__}") as raised:
            read(path)
        assert "damage" not in str(raised.value)
    assert "our mistake" in caplog.text


@pytest.mark.parametrize(("library", "format"), [(av, "mp4"), (Image, "PNG")])
def test_a_library_that_changed_its_interface_is_not_called_damage(
    library, format, stored, monkeypatch, tmp_path
):
    path = stored(sample(format))
    monkeypatch.setattr(library, "open", lambda: None)
    with pytest.raises(DecoderFailed):
        read_media(path)
    with pytest.raises(DecoderFailed):
        write_stripped(path, tmp_path / "out")


def test_a_missing_encoder_is_not_called_damage(stored, monkeypatch, tmp_path):
    path = stored(video("avi", "mpeg4"))
    monkeypatch.setattr("albums.media.video._Picture", lambda *_: av.Codec("none such", "w"))
    with pytest.raises(DecoderFailed):
        transcode(path, tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("error", [OSError(errno.ESTALE, "Stale file handle"), MemoryError()])
def test_the_machines_troubles_stay_what_they_are(error, stored, monkeypatch):
    path = stored(sample("JPEG"))
    monkeypatch.setattr(Image, "open", raising(error))
    with pytest.raises(type(error)):
        read_media(path)


@pytest.mark.parametrize("format", STILLS + VIDEOS)
def test_real_damage_is_not_called_our_error(format, stored):
    whole, chance, refused = sample(format), random.Random(0), 0
    for _ in range(25):
        start = chance.randrange(12, len(whole))
        rest = chance.choice([b"", bytes(64) + whole[start + 64 :]])
        try:
            read_media(stored(whole[:start] + rest))
        except UnreadableMedia:
            refused += 1
    assert refused


@pytest.mark.parametrize(("format", "codec"), [("matroska", "libx264"), ("asf", "wmv2")])
def test_a_broken_header_is_not_called_a_failing_disk(format, codec, stored):
    whole = video(format, codec)
    for start in range(16, 500, 11):
        for rest in (b"", bytes(24) + whole[start + 24 :], b"\xff" * 4 + whole[start + 4 :]):
            with suppress(UnreadableMedia):
                assert read_media(stored(whole[:start] + rest)).kind == "video"


@needs_shared
@pytest.mark.parametrize(
    "name", ["raw/colorchart.dng", "heic/xiaomi.heic", "video/ipad_hevc_rotated.mov"]
)
def test_a_cameras_file_that_is_cut_off_or_zeroed_is_called_damaged(name, stored):
    whole = (CAMERA_FILES / name).read_bytes()
    for broken in (whole[:200], whole[: len(whole) // 2], whole[:40].ljust(len(whole), b"\0")):
        with pytest.raises(UnreadableMedia, match="damaged"):
            read_media(stored(broken))
