"""From decoded pixels of any kind to upright sRGB of a given size."""

import io
from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageCms

from albums.media.types import MAX_PIXELS, TOO_MANY_PIXELS, Box, UnreadableMedia

Size = tuple[int, int]
Fit = Callable[[Size], Size]
"""Gives the size wanted for a picture of a given size, whichever way up it is."""

_SHORT_SIDE = 300
_MODEL_SIDE = 224
_PANORAMA_SIDE = 1200
_LONGEST_SIDE = 4096
_JPEG_LONGEST_SIDE = 65_500

_TRANSPOSES = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# EXIF orientations in the order that quarter turns clockwise reach them: plain, then mirrored.
_TURNS = ((1, 6, 3, 8), (2, 7, 4, 5))


def fit_small(size: Size) -> Size:
    """The size of thumbnails and model input. Panoramas give up height, down to the model's."""
    short, long = sorted(size)
    scale = max(min(_SHORT_SIDE / short, _PANORAMA_SIDE / long), _MODEL_SIDE / short)
    width, height = _scaled(size, scale)
    return min(width, _LONGEST_SIDE), min(height, _LONGEST_SIDE)


def fit_within(long_side: int | None) -> Fit:
    return lambda size: _scaled(size, (long_side or _JPEG_LONGEST_SIDE) / max(size))


def least_acceptable(size: Size) -> Size:
    """How small a ready-made preview may be and still spare decoding the full picture."""
    return _scaled(size, max(0.75, _MODEL_SIDE / min(size)))


def check_size(size: Size) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise UnreadableMedia(TOO_MANY_PIXELS)


def _scaled(size: Size, scale: float) -> Size:
    scale = min(scale, 1)
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def turned(orientation: int, rotation: int) -> int:
    """The EXIF orientation that amounts to `orientation` and then `rotation` degrees clockwise."""
    cycle = next(cycle for cycle in _TURNS if orientation in cycle)
    return cycle[(cycle.index(orientation) + rotation // 90) % 4]


def orient(image: Image.Image, orientation: int) -> Image.Image:
    return image.transpose(_TRANSPOSES[orientation]) if orientation in _TRANSPOSES else image


def orient_size(size: Size, orientation: int) -> Size:
    return (size[1], size[0]) if orientation >= 5 else size


def orient_box(box: Box, orientation: int) -> Box:
    left, top, right, bottom = box
    if orientation >= 5:
        left, top, right, bottom = top, left, bottom, right
    if orientation in (2, 3, 6, 7):
        left, right = 1 - right, 1 - left
    if orientation in (3, 4, 7, 8):
        top, bottom = 1 - bottom, 1 - top
    return left, top, right, bottom


def to_srgb(image: Image.Image, size: Size, profile: bytes | None = None) -> Image.Image:
    """Shrink first, so that colour management sees few pixels. Transparency shows white."""
    image = _in_eight_bits(image)
    if image.has_transparency_data:
        image = image.convert("LA" if image.mode in ("1", "L", "LA") else "RGBA")
    elif image.mode not in ("L", "RGB", "CMYK"):
        image = image.convert("L" if image.mode == "1" else "RGB")
    image = image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
    if image.mode in ("LA", "RGBA"):
        paper = Image.new(image.mode[:-1], size, "white")
        paper.paste(image, mask=image)
        image = paper
    transform = _transform_to_srgb(profile, image.mode) if isinstance(profile, bytes) else None
    image = transform.apply(image) if transform else image.convert("RGB")
    image.info = {}
    return image


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips deep greys to white instead of scaling them."""
    if image.mode == "F":
        return image.point(lambda value: value * 255).convert("L")
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value / 257 + 0.5).convert("L")
    return image


@lru_cache(maxsize=16)
def _transform_to_srgb(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None where nothing needs converting, or where viewers would ignore the profile too."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if (source.profile.profile_description or "").startswith("sRGB IEC61966"):
            return None
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, ValueError, ImageCms.PyCMSError):
        return None


def encode_jpeg(image: Image.Image, quality: int) -> bytes:
    output = io.BytesIO()
    image.save(output, "JPEG", quality=quality)
    return output.getvalue()


def mean_color(image: Image.Image) -> str:
    return "#" + image.resize((1, 1), Image.Resampling.BOX).tobytes().hex()
