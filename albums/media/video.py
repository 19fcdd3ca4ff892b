"""Writing a video as an MP4 that holds picture and sound and nothing else."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import av
from av.bitstream import BitStreamFilterContext
from av.container import OutputContainer
from av.video.reformatter import ColorRange, VideoReformatter

from albums.media import frames, pixels, tone
from albums.media.failures import reporting_bugs
from albums.media.formats import Format, identify
from albums.media.types import NOT_MEDIA, UnreadableMedia

_SHORT_SIDE = 1080
_LONG_SIDE = 3840
_CLOCK = Fraction(1, 90_000)
_SAMPLE_RATE = 48_000
_BT709 = 1
# The codecs that can be copied, each with a filter that drops its free-form messages:
# cameras write their model and place there too.
_COPY_FILTERS = {
    "h264": "filter_units=remove_types=6",
    "hevc": "filter_units=remove_types=39|40",
    "vp9": "null",
}


def transcode(source: Path, target: Path, rotation: int = 0) -> None:
    """Write an H.264/AAC MP4 that every browser streams, copying the tracks that already suit."""
    _write(source, target, rotation, keep_codec=False)


def remux(source: Path, target: Path, rotation: int = 0) -> None:
    """Like `transcode`, but keep HEVC and VP9 as they are, for a download at full quality."""
    _write(source, target, rotation, keep_codec=True)


@reporting_bugs()
def _write(source: Path, target: Path, rotation: int, keep_codec: bool) -> None:
    format = identify(source)
    if format.family != "video":
        raise UnreadableMedia(NOT_MEDIA)
    try:
        with av.open(str(target), "w", "mp4", {"movflags": "+faststart"}) as output:
            _convert(source, format, output, rotation, keep_codec)
    except BaseException:
        target.unlink(missing_ok=True)
        raise


def _convert(
    source: Path, format: Format, output: OutputContainer, rotation: int, keep_codec: bool
) -> None:
    with frames.open_video(source, format) as (container, stream):
        first = frames.first_frame(container, stream)
        suits = frames.is_plain_h264(first, stream) or (
            keep_codec and stream.codec_context.name in _COPY_FILTERS
        )
    # Other containers lack the timestamps or the clean key frames that MP4 needs.
    can_copy = format.decoder in ("mov", "matroska")
    lead = _decoding_lead(source, format) if can_copy and suits else None
    with frames.open_video(source, format) as (container, stream):
        start = Fraction(container.start_time or 0, av.time_base)
        picture: _Copy | _Picture = (
            _Picture(output, stream, first, start) if lead is None else _Copy(output, stream, lead)
        )
        a, b, c, d = frames.MATRICES[pixels.turned(frames.frame_orientation(first), rotation)]
        matrix = [a << 16, b << 16, 0, c << 16, d << 16, 0, 0, 0, 1 << 30]
        output.streams.video[0].set_display_matrix(matrix)
        tracks: dict[int, _Copy | _Picture | _Sound] = {stream.index: picture}
        if sound := frames.sound_track(container):
            is_aac = can_copy and sound.codec_context.name == "aac"
            tracks[sound.index] = _Copy(output, sound) if is_aac else _Sound(output, sound, start)
        for packet in container.demux(*tracks):
            output.mux(list(tracks[packet.stream.index].convert(packet)))


def _decoding_lead(source: Path, format: Format) -> int:
    """How much earlier to decode: iPhones trim videos so that frames are due before decoding."""
    with frames.open_video(source, format) as (container, stream):
        packets = container.demux(stream)
        leads = (p.dts - p.pts for p in packets if p.dts is not None and p.pts is not None)
        return max(0, max(leads, default=0))


class _Copy:
    """A track whose packets pass through undecoded."""

    def __init__(
        self, output: OutputContainer, source: av.VideoStream | av.AudioStream, lead: int = 0
    ) -> None:
        codec = source.codec_context.name
        self.stream = output.add_stream_from_template(source, opaque=True)
        self._filter = BitStreamFilterContext(_COPY_FILTERS.get(codec, "null"), source, self.stream)
        # Apple's players refuse HEVC under its default tag; for the rest the muxer chooses.
        self.stream.codec_context.codec_tag = "hvc1" if codec == "hevc" else "\0\0\0\0"
        self._lead = lead

    def convert(self, packet: av.Packet) -> Iterator[av.Packet]:
        time_base = packet.time_base
        for kept in self._filter.filter(packet if packet.size else None):
            kept.stream, kept.time_base = self.stream, time_base
            if kept.dts is not None:
                kept.dts -= self._lead
            yield kept


class _Picture:
    """A track encoded as progressive 8-bit H.264, at no more than full HD."""

    def __init__(
        self, output: OutputContainer, source: av.VideoStream, first: av.VideoFrame, start: Fraction
    ) -> None:
        source.thread_type = "AUTO"
        size = frames.square_pixel_size(first, source)
        short, long = sorted(size)
        scale: float = min(1, _SHORT_SIDE / short, _LONG_SIDE / long)
        width, height = (max(2, round(side * scale / 2) * 2) for side in size)
        rate = Fraction(source.guessed_rate or 30)
        self.stream = output.add_stream("libx264", rate, {"preset": "veryfast", "crf": "22"})
        codec = self.stream.codec_context
        codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
        codec.time_base, codec.thread_type = _CLOCK, "AUTO"
        codec.gop_size = min(round(2 * rate), 240)  # A key frame every two seconds, for seeking.
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        self._size, self._start, self._step = (width, height), start, round(1 / rate / _CLOCK)
        self._last = -self._step
        self._reformatter = VideoReformatter()
        self._deinterlacer = _deinterlacer(source) if first.interlaced_frame else None

    def convert(self, packet: av.Packet) -> Iterator[av.Packet]:
        ending = [] if packet.size else [None]
        for frame in self._progressive([*frames.decoded(packet), *ending]):
            yield from self.stream.encode(self._prepared(frame))
        if ending:
            yield from self.stream.encode(None)

    def _progressive(self, decoded: Iterable[av.VideoFrame | None]) -> Iterator[av.VideoFrame]:
        if self._deinterlacer is None:
            yield from filter(None, decoded)
            return
        for frame in decoded:
            self._deinterlacer.vpush(frame)
            with suppress(av.BlockingIOError, av.EOFError):
                while True:
                    yield self._deinterlacer.vpull()

    def _prepared(self, frame: av.VideoFrame) -> av.VideoFrame:
        stated = -1 if frame.pts is None else round((frame.time - self._start) / _CLOCK)
        self._last = stated if stated > self._last else self._last + self._step
        if tone.needs_mapping(frame.color_primaries, frame.color_trc):
            frame = av.VideoFrame.from_image(frames.to_image(frame, self._size))
        else:
            frame.colorspace = frames.color_matrix(frame)
        frame = self._reformatter.reformat(
            frame, *self._size, "yuv420p", dst_colorspace=_BT709, dst_color_range=ColorRange.MPEG
        )
        frame.pts, frame.time_base = self._last, _CLOCK
        frame.pict_type = av.video.frame.PictureType.NONE  # Or Motion JPEG gives only key frames.
        return frame


def _deinterlacer(source: av.VideoStream) -> av.filter.Graph:
    graph = av.filter.Graph()
    nodes = graph.add_buffer(template=source), graph.add("bwdif", "send_frame")
    graph.link_nodes(*nodes, graph.add("buffersink")).configure()
    return graph


class _Sound:
    """A track encoded as stereo AAC."""

    def __init__(self, output: OutputContainer, source: av.AudioStream, start: Fraction) -> None:
        self.stream = output.add_stream("aac", _SAMPLE_RATE, layout="stereo", bit_rate=160_000)
        self._resampler = av.AudioResampler("fltp", "stereo", _SAMPLE_RATE)
        delay = (source.start_time or 0) * (source.time_base or 0) - start
        self._position = max(0, round(delay * _SAMPLE_RATE))

    def convert(self, packet: av.Packet) -> Iterator[av.Packet]:
        ending = [] if packet.size else [None]
        for decoded in [*frames.decoded(packet), *ending]:
            for frame in self._resampler.resample(decoded):
                frame.pts, frame.time_base = self._position, Fraction(1, _SAMPLE_RATE)
                self._position += frame.samples
                yield from self.stream.encode(frame)
        if ending:
            yield from self.stream.encode(None)
