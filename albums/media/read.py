"""Reading a photo or video of any supported format, which its content alone decides."""

from pathlib import Path

from PIL import Image, UnidentifiedImageError

from albums.media import pixels
from albums.media.exif import read_exif
from albums.media.types import (
    CUT_OFF,
    EMPTY,
    MAX_PIXELS,
    NOT_MEDIA,
    TOO_MANY_PIXELS,
    Media,
    Metadata,
    UnreadableMedia,
)

Image.MAX_IMAGE_PIXELS = MAX_PIXELS


def read_media(path: Path, rotation: int = 0) -> Media:
    """Metadata and small pixels, turned a further `rotation` degrees clockwise."""
    image, mime, (width, height), metadata = _decode(path, rotation, pixels.fit_small)
    thumbnail, color = pixels.encode_jpeg(image, 80), pixels.mean_color(image)
    return Media(
        "photo", mime, width, height, None, False, False, metadata, image, thumbnail, color
    )


def render_preview(path: Path, rotation: int = 0, long_side: int | None = 2048) -> bytes:
    """An upright sRGB JPEG without metadata; at full size where `long_side` is None."""
    return pixels.encode_jpeg(_decode(path, rotation, pixels.fit_within(long_side))[0], 85)


def _decode(
    path: Path, rotation: int, fit: pixels.Fit
) -> tuple[Image.Image, str, pixels.Size, Metadata]:
    if not path.stat().st_size:
        raise UnreadableMedia(EMPTY)
    try:
        with Image.open(path, formats=("JPEG", "PNG", "WEBP")) as image:
            size, exif = image.size, image.getexif()
            stored = exif.get(0x112)
            orientation = pixels.turned(stored if stored in range(1, 9) else 1, rotation)
            image.draft(None, fit(size))
            small = pixels.to_srgb(image, fit(size), image.info.get("icc_profile"))
            mime = (image.get_format_mimetype() or "").replace("mpo", "jpeg")
            shown = pixels.orient_size(size, orientation)
            return pixels.orient(small, orientation), mime, shown, read_exif(exif)
    except UnidentifiedImageError as error:
        raise UnreadableMedia(NOT_MEDIA) from error
    except Image.DecompressionBombError as error:
        raise UnreadableMedia(TOO_MANY_PIXELS) from error
    except OSError as error:
        raise UnreadableMedia(CUT_OFF) from error
