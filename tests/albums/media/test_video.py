import io
from datetime import datetime
from fractions import Fraction

import av
import pytest
from PIL import Image

from albums.media import boxes
from albums.media.read import read_media
from albums.media.types import Capture, Metadata, UnreadableMedia
from albums.media.video import transcode
from albums.media.video_tags import read_container_tags
from tests.albums.media.samples import UPRIGHT, camera_files, corners, difference, quarters, video
from tests.shared import CAMERA_FILES, needs_shared

UTC_TIME = {"creation_time": "2019-08-21T15:00:00.000000Z"}
TOKYO = {"location": "+35.6800+139.6900/"}


def decoded_pictures(path):
    with av.open(str(path)) as container:
        return [frame.to_ndarray().tobytes() for frame in container.decode(video=0)]


@pytest.mark.parametrize(
    ("tags", "local", "offset"),
    [
        (UTC_TIME, datetime(2019, 8, 21, 15), 0),
        (UTC_TIME | TOKYO, datetime(2019, 8, 22), 540),
        (UTC_TIME | TOKYO | {"date": "2019"}, datetime(2019, 8, 22), 540),
        (UTC_TIME | {"com.samsung.android.utc_offset": "-0400"}, datetime(2019, 8, 21, 11), -240),
        (
            UTC_TIME | TOKYO | {"com.apple.quicktime.creationdate": "2018-01-02T03:04:05+0100"},
            datetime(2018, 1, 2, 3, 4, 5),
            60,
        ),
    ],
)
def test_video_dates(tags, local, offset):
    assert read_container_tags(tags, False).capture == Capture(local, offset, "video")


def test_an_avi_keeps_the_cameras_clock():
    capture = read_container_tags({"creation_time": "2005-08-21 15:00:00"}, True).capture
    assert capture == Capture(datetime(2005, 8, 21, 15), None, "video")


def test_the_poster_is_no_black_frame(stored):
    pictures = [Image.new("RGB", (96, 64))] * 10 + [quarters()] * 10
    media = read_media(stored(video(pictures=pictures)))
    assert (media.duration, media.playable) == (2, True)
    assert difference(corners(media.image), UPRIGHT) < 5


def test_wide_pixels_widen_the_picture(stored):
    media = read_media(stored(video(sample_aspect_ratio=Fraction(4, 3))))
    assert (media.width, media.height) == media.image.size == (128, 64)


# BT.2408 puts a grey card at a signal of 38% on both curves.
@pytest.mark.parametrize("transfer", [16, 18], ids=["PQ", "HLG"])
def test_hdr_is_tone_mapped(transfer, stored, tmp_path):
    levels = Image.frombytes("L", (2, 2), bytes([97, 0, 160, 255]))
    picture = levels.resize((96, 64), Image.Resampling.NEAREST).convert("RGB")
    colors = {"color_trc": transfer, "color_primaries": 9, "colorspace": 9}
    path = stored(video(pictures=[picture] * 3, pix_fmt="yuv420p10le", **colors))
    transcode(path, tmp_path / "out")
    assert not read_media(path).playable
    for media in (read_media(path), read_media(tmp_path / "out")):
        grey, black, bright, peak = (green for _, green, _ in corners(media.image))
        assert black < 5 and 95 < grey < 120
        assert 175 < bright < peak


@pytest.mark.parametrize(
    ("format", "codec"),
    [
        ("avi", "mpeg4"),
        ("webm", "libvpx"),
        ("matroska", "libx264"),
        ("mpegts", "libx264"),
        ("mpeg", "mpeg2video"),
        ("asf", "wmv2"),
        ("3gp", "mpeg4"),
    ],
)
def test_any_container_becomes_playable(format, codec, stored, tmp_path):
    source = stored(video(format, codec, [quarters((96, 64))] * 12))
    assert not read_media(source).playable
    transcode(source, tmp_path / "out")
    media = read_media(tmp_path / "out")
    assert media.playable
    assert len(decoded_pictures(tmp_path / "out")) == 12
    assert difference(corners(media.image), UPRIGHT) < 6


@pytest.mark.parametrize("format", ["mov", "matroska"])
def test_h264_is_copied_and_not_encoded_again(format, stored, tmp_path):
    pictures = [quarters().rotate(angle) for angle in range(30)]
    source = stored(video(format, pictures=pictures, tags=UTC_TIME | TOKYO, gop_size=12))
    transcode(source, tmp_path / "out", rotation=90)
    assert decoded_pictures(tmp_path / "out") == decoded_pictures(source)
    media = read_media(tmp_path / "out")
    assert (media.width, media.height, media.metadata) == (64, 96, Metadata())


def test_sound_alone_is_no_video(stored, tmp_path):
    output = io.BytesIO()
    with av.open(output, "w", "mp4") as container:
        stream = container.add_stream("aac", 8000, layout="mono")
        frame = av.AudioFrame("s16", "mono", 4096)
        frame.sample_rate = 8000
        container.mux(stream.encode(frame) + stream.encode(None))
    with pytest.raises(UnreadableMedia, match="not a photo or video"):
        transcode(stored(output.getvalue()), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@needs_shared
@pytest.mark.parametrize("name", camera_files("video"))
def test_camera_videos_become_playable(name, tmp_path):
    target = tmp_path / "out"
    transcode(CAMERA_FILES / name, target)
    before, after = read_media(CAMERA_FILES / name), read_media(target)
    assert (after.playable, after.metadata) == (True, Metadata())
    assert (after.width, after.height) == (before.width, before.height)
    assert after.duration == pytest.approx(before.duration, abs=0.15)
    assert difference(corners(after.image.reduce(60)), corners(before.image.reduce(60))) < 8
    kinds = [box.kind for box in boxes.boxes(target.read_bytes())]
    assert kinds.index(b"moov") < kinds.index(b"mdat")
    with av.open(str(target)) as container:
        assert [stream.codec_context.name for stream in container.streams] == ["h264", "aac"]
        assert sum(frame.samples for frame in container.decode(audio=0)) > 0


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_tags_need_not_be_utf_8(encoding, stored):
    caption = "Grüße".encode(encoding)
    blank = "x" * len(caption)
    data = video(tags={"description": blank}).replace(blank.encode(), caption)
    assert read_media(stored(data)).metadata.caption == "Grüße"
