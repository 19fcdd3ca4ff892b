"""Opening a video, and taking from it its facts and one frame that stands for it."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer
from av.video.reformatter import Interpolation
from PIL import Image, ImageStat

from albums.media import boxes, pixels, tone
from albums.media.failures import reporting_damage
from albums.media.fields import first_known
from albums.media.formats import MP4, Format, identify
from albums.media.types import CUT_OFF, NOT_MEDIA, Decoded, UnreadableMedia
from albums.media.video_tags import read_avchd, read_container_tags

MAX_FRAME_PIXELS = 8192 * 8192

_TOO_LARGE = "The video's frames have too many pixels: the limit is 8192 by 8192."
_NO_DECODER = "The video is in a format that Tessera cannot decode."
# The signs of a display matrix's first four entries, for each EXIF orientation.
MATRICES = {
    1: (1, 0, 0, 1), 2: (-1, 0, 0, 1), 3: (-1, 0, 0, -1), 4: (1, 0, 0, -1),
    5: (0, 1, 1, 0), 6: (0, 1, -1, 0), 7: (0, -1, -1, 0), 8: (0, -1, 1, 0),
}  # fmt: skip
_SAMPLE_AT = (1 / 3, 2 / 3)
_BLANK_DEVIATION = 6
_UNSPECIFIED = 2
_REFUSALS = (av.InvalidDataError, av.EOFError)
# PyAV 19 always reads tags this way, and has dropped the option. Python 3.11 has only PyAV 18.
_TAGS_IN_ANY_ENCODING: dict[str, Any] = (
    {"metadata_errors": "surrogateescape"} if av.__version__.startswith("18.") else {}
)


def _open(path: Path, format: Format) -> InputContainer:
    try:
        return av.open(str(path), format=format.decoder, **_TAGS_IN_ANY_ENCODING)
    except (av.error.OSError, av.error.PermissionError, av.error.MemoryError) as error:
        # FFmpeg gives the system's error codes for some broken headers. A real one recurs here.
        identify(path)
        raise UnreadableMedia(CUT_OFF) from error


@contextmanager
def open_video(path: Path, format: Format) -> Iterator[tuple[InputContainer, av.VideoStream]]:
    if format.decoder == "mov" and boxes.is_cut_off(path):
        raise UnreadableMedia(CUT_OFF)
    with reporting_damage(_REFUSALS), _open(path, format) as container:
        cover_art = av.stream.Disposition.attached_pic
        stream = next((s for s in container.streams.video if not s.disposition & cover_art), None)
        if stream is None:
            raise UnreadableMedia(NOT_MEDIA if container.streams else CUT_OFF)
        if stream.codec_context is None:
            raise UnreadableMedia(_NO_DECODER)
        if stream.codec_context.width * stream.codec_context.height > MAX_FRAME_PIXELS:
            raise UnreadableMedia(_TOO_LARGE)
        yield container, stream


def decode(path: Path, format: Format, fit: pixels.Fit) -> Decoded:
    with open_video(path, format) as (container, stream):
        stream.thread_count = 1  # Threads would decode frames ahead, only to discard them.
        duration = _duration(container, stream, format)
        frame = _sample(container, stream, duration)
        if frame is None:
            with open_video(path, format) as (again, same):
                frame = first_frame(again, same)
        size, orientation = square_pixel_size(frame, stream), frame_orientation(frame)
        metadata = read_container_tags(container.metadata, format.decoder == "avi")
        sound = sound_track(container)
        playable = (
            format is MP4
            and is_plain_h264(frame, stream)
            and (sound is None or sound.codec_context.name == "aac")
        )
    if format.decoder == "mpegts":
        with path.open("rb") as file:
            metadata = first_known(read_avchd(file.read(1 << 16)), metadata)
    image = pixels.orient(_poster(frame, fit(size)), orientation)
    return Decoded(image, pixels.orient_size(size, orientation), metadata, duration, playable)


def sound_track(container: InputContainer) -> av.AudioStream | None:
    """The first that can be decoded: an iPhone adds spatial audio, which cannot."""
    return next((s for s in container.streams.audio if s.codec_context is not None), None)


def decoded(packet: av.Packet) -> list:
    with suppress(av.FFmpegError):  # Players pass over a bad packet too.
        return packet.decode()
    return []


def first_frame(container: InputContainer, stream: av.VideoStream) -> av.VideoFrame:
    for packet in container.demux(stream):
        if found := decoded(packet):
            return found[0]
    raise UnreadableMedia(CUT_OFF)


def is_plain_h264(frame: av.VideoFrame, stream: av.VideoStream) -> bool:
    return (
        stream.codec_context.name == "h264"
        and frame.format.name in ("yuv420p", "yuvj420p")
        and not frame.interlaced_frame
        and not tone.is_hdr(frame.color_trc)
    )


def square_pixel_size(frame: av.VideoFrame, stream: av.VideoStream) -> pixels.Size:
    aspect = stream.sample_aspect_ratio or 1
    return round(frame.width * (aspect if 1 / 4 <= aspect <= 4 else 1)), frame.height


def frame_orientation(frame: av.VideoFrame) -> int:
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return 1
    a, b, _, c, d = struct.unpack_from("5i", bytes(matrix))
    return max(
        MATRICES,
        key=lambda key: sum(x * y for x, y in zip(MATRICES[key], (a, b, c, d), strict=True)),
    )


def color_matrix(frame: av.VideoFrame) -> int:
    """Players take high definition to be BT.709 and the rest BT.601, unless told."""
    if frame.colorspace not in (0, _UNSPECIFIED):
        return frame.colorspace
    return 1 if frame.height >= 720 else 6


def to_image(frame: av.VideoFrame, size: pixels.Size) -> Image.Image:
    """The frame in sRGB, not yet turned."""
    frame.colorspace = color_matrix(frame)
    scaling = Interpolation.BICUBIC | Interpolation.FULL_CHR_H_INT | Interpolation.ACCURATE_RND
    plane = frame.reformat(*size, "rgb24", interpolation=scaling, threads=1).planes[0]
    image = Image.frombytes("RGB", size, plane, "raw", "RGB", plane.line_size)  # type: ignore[arg-type]
    return tone.map_to_srgb(image, frame.color_primaries, frame.color_trc)


def _poster(frame: av.VideoFrame, size: pixels.Size) -> Image.Image:
    # At half height the two fields blend, and motion shows no comb.
    height = min(size[1], frame.height // 2) if frame.interlaced_frame else size[1]
    return to_image(frame, (size[0], height)).resize(size)


def _duration(container: InputContainer, stream: av.VideoStream, format: Format) -> float | None:
    if format.decoder != "mov" and stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return container.duration / av.time_base if container.duration else None


def _sample(
    container: InputContainer, stream: av.VideoStream, duration: float | None
) -> av.VideoFrame | None:
    """A key frame from a third of the way in, or later if that is blank. None if seeking fails."""
    if not duration or not stream.time_base:
        return None
    frame = None
    stream.codec_context.skip_frame = "BIDIR"
    with suppress(av.FFmpegError, UnreadableMedia):
        for share in _SAMPLE_AT:
            offset = int(duration * share / stream.time_base)
            container.seek((stream.start_time or 0) + offset, stream=stream)
            frame = first_frame(container, stream)
            glimpse = frame.reformat(32, 32, "rgb24", interpolation="POINT", threads=1).to_image()
            if max(ImageStat.Stat(glimpse).stddev) > _BLANK_DEVIATION:
                break
    return frame
