"""Photos in the formats that Pillow opens, HEIC included."""

import io
import struct
from pathlib import Path

from PIL import Image, ImageFile, IptcImagePlugin
from PIL.ExifTags import IFD, Base

from albums.media import boxes, jpeg, pixels, tone
from albums.media.embedded import attempt, combine, embedded_xmp
from albums.media.exif import declares_adobe_rgb, read_exif, read_iptc, stored_orientation
from albums.media.failures import reporting_damage
from albums.media.formats import JPEG, Format
from albums.media.types import CUT_OFF, MAX_PIXELS, Decoded, Metadata, UnreadableMedia

Image.MAX_IMAGE_PIXELS = MAX_PIXELS


def decode(path: Path, format: Format, fit: pixels.Fit) -> Decoded:
    if format.decoder in ("HEIF", "AVIF") and boxes.is_cut_off(path):
        raise UnreadableMedia(CUT_OFF)
    if format.decoder == "HEIF":
        from pillow_heif import register_heif_opener

        register_heif_opener(depth_images=False, aux_images=False)
    try:
        return _decode(open_still(path, format), path, fit)
    except UnreadableMedia as error:
        may_be_whole = format is JPEG and str(error) == CUT_OFF
        if not (may_be_whole and jpeg.lacks_only_end_marker(data := path.read_bytes())):
            raise
        return _decode(open_still(io.BytesIO(data + jpeg.END), format), path, fit)


def open_still(source: Path | io.BytesIO, format: Format) -> ImageFile.ImageFile:
    with reporting_damage():
        return Image.open(source, formats=[format.decoder])


def _load(image: Image.Image) -> None:
    with reporting_damage():
        image.load()


def in_srgb(image: Image.Image, size: pixels.Size) -> Image.Image:
    """The picture at `size`, converted by its profile or by what EXIF says in place of one."""
    _load(image)
    small = pixels.to_srgb(image, size, image.info.get("icc_profile"))
    if is_untagged_adobe_rgb(image):
        return tone.map_to_srgb(small, tone.ADOBE_RGB, tone.ADOBE_RGB)
    return small


def is_untagged_adobe_rgb(image: Image.Image) -> bool:
    tagged = image.info.get("icc_profile")
    return not tagged and attempt(lambda: declares_adobe_rgb(image.getexif()), False)


def declared_orientation(image: Image.Image) -> int:
    # pillow-heif resets the EXIF tag, and keeps its value here.
    reset = image.info.get("original_orientation") or 0
    return (
        reset if reset in range(1, 9) else attempt(lambda: stored_orientation(image.getexif()), 1)
    )


def _decode(image: ImageFile.ImageFile, path: Path, fit: pixels.Fit) -> Decoded:
    with image:
        pixels.check_size(image.size)
        if image.format == "PNG":
            _load(image)  # Its metadata may follow its pixels, and damage there must surface.
        declared = declared_orientation(image)
        exif = attempt(lambda: read_exif(image.getexif()), Metadata())
        iptc = attempt(lambda: read_iptc(IptcImagePlugin.getiptcinfo(image) or {}), Metadata())
        orientation = 1 if _is_upright(image, path) else declared
        shown, wanted = pixels.orient_size(image.size, orientation), fit(image.size)
        # A JPEG decodes at down to an eighth of its size; a HEIC may hold a thumbnail.
        image.draft(None, pixels.least_acceptable(wanted) if image.format == "HEIF" else wanted)
        small = in_srgb(image, min(wanted, image.size))
        if colors := _named_colors(image, path):
            small = tone.map_to_srgb(small, *colors)
        xmp = embedded_xmp(image.info.get("xmp"), declared, shown)
    return Decoded(pixels.orient(small, orientation), shown, combine(exif, xmp, iptc))


def _is_upright(image: Image.Image, path: Path) -> bool:
    """Whether the decoder hands over pixels that are already turned."""
    if image.format == "TIFF":
        _load(image)
        return True
    if image.format != "HEIF":
        return False
    if _item_properties(path).keys() & {b"irot", b"imir"}:
        return True
    # Some converters turn the pixels and leave the tag.
    tags: dict[int, object] = attempt(lambda: image.getexif().get_ifd(IFD.Exif), {})
    recorded = tags.get(Base.ExifImageWidth), tags.get(Base.ExifImageHeight)
    return image.height > image.width and recorded == (image.height, image.width)


def _named_colors(image: Image.Image, path: Path) -> tuple[int, int] | None:
    """Primaries and transfer function, which HEIC and AVIF may give instead of a profile."""
    if image.info.get("icc_profile"):
        return None
    if named := image.info.get("nclx_profile"):
        return named["color_primaries"], named["transfer_characteristics"]
    colors = _item_properties(path).get(b"colr", b"") if image.format == "AVIF" else b""
    return struct.unpack_from(">HH", colors, 4) if colors.startswith(b"nclx") else None


def _item_properties(path: Path) -> dict[bytes, bytes]:
    """The first property of each kind in a HEIC or AVIF file."""
    with boxes.mapped(path) as data:
        found = boxes.children(data, (b"meta", 4), (b"iprp", 0), (b"ipco", 0))
        return {box.kind: data[box.start : box.end] for box in reversed(found)}
