"""Reading a photo or video of any supported format, which its content alone decides."""

from dataclasses import replace
from pathlib import Path

from albums.media import motion, pixels, stills
from albums.media.failures import reporting_bugs
from albums.media.formats import Format, identify
from albums.media.types import Decoded, Media


@reporting_bugs()
def read_media(path: Path, rotation: int = 0) -> Media:
    """Metadata and small pixels from one decode, turned a further `rotation` degrees clockwise."""
    format = identify(path)
    decoded = decode(path, format, rotation, pixels.fit_small)
    return Media(
        kind="video" if format.family == "video" else "photo",
        mime=format.mime,
        width=decoded.size[0],
        height=decoded.size[1],
        duration=decoded.duration,
        playable=decoded.playable,
        has_motion=format.decoder in ("JPEG", "HEIF", "AVIF") and motion.has_clip(path),
        metadata=decoded.metadata,
        image=decoded.image,
        thumbnail=pixels.encode_jpeg(decoded.image, 80),
        color=pixels.mean_color(decoded.image),
    )


@reporting_bugs()
def render_preview(path: Path, rotation: int = 0, long_side: int | None = 2048) -> bytes:
    """An upright sRGB JPEG without metadata; at full size where `long_side` is None."""
    decoded = decode(path, identify(path), rotation, pixels.fit_within(long_side))
    return pixels.encode_jpeg(decoded.image, 85)


def decode(path: Path, format: Format, rotation: int, fit: pixels.Fit) -> Decoded:
    # FFmpeg and LibRaw are large, so a process loads them only on meeting such a file.
    if format.family == "video":
        from albums.media import frames

        decoded = frames.decode(path, format, fit)
    elif format.family == "raw":
        from albums.media import raw

        decoded = raw.decode(path, format, fit)
    else:
        decoded = stills.decode(path, format, fit)
    turn = pixels.turned(1, rotation)
    decoded.image = pixels.orient(decoded.image, turn)
    decoded.size = pixels.orient_size(decoded.size, turn)
    decoded.metadata.people = [
        replace(face, box=pixels.orient_box(face.box, turn)) if face.box else face
        for face in decoded.metadata.people
    ]
    return decoded
