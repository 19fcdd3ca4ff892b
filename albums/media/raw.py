"""Camera RAW files: the camera's own preview where it is large enough, else LibRaw's rendering."""

import io
from pathlib import Path
from typing import IO

import rawpy
from PIL import Image
from PIL.ExifTags import Base

from albums.media import boxes, pixels
from albums.media.embedded import attempt, combine, embedded_xmp
from albums.media.exif import open_directory, read_exif, read_tags
from albums.media.failures import reporting_damage
from albums.media.fields import first_known
from albums.media.formats import DNG, Format
from albums.media.stills import in_srgb
from albums.media.types import CUT_OFF, Decoded, Metadata, UnreadableMedia

_UNSUPPORTED = "This RAW file is damaged, or from a camera that Tessera cannot read yet."
_REFUSALS = (rawpy.LibRawDataError, rawpy.LibRawIOError)
# LibRaw's flip, as an EXIF orientation.
_ORIENTATIONS = (1, 2, 4, 3, 5, 8, 6, 7)
_DATA_TAGS = ((Base.StripOffsets, Base.StripByteCounts), (Base.TileOffsets, Base.TileByteCounts))


def decode(path: Path, format: Format, fit: pixels.Fit) -> Decoded:
    if _is_cut_off(path, format):
        raise UnreadableMedia(CUT_OFF)
    with reporting_damage(_REFUSALS), rawpy.RawPy() as raw:
        try:
            raw.open_file(str(path))
            sizes = raw.sizes
            size = sizes.crop_width or sizes.width, sizes.crop_height or sizes.height
            pixels.check_size(size)
            preview = attempt(lambda: _preview(raw), None)
            preview_exif = attempt(
                lambda: read_exif(preview.getexif()) if preview else None, Metadata()
            )
            image = _best_picture(raw, preview, size, fit(size))
        except rawpy.LibRawFileUnsupportedError as error:
            raise UnreadableMedia(_UNSUPPORTED) from error
    orientation = _ORIENTATIONS[sizes.flip % 8]
    shown = pixels.orient_size(size, orientation)
    if (image.width - image.height) * (size[0] - size[1]) < 0:  # The camera turned its preview.
        image = _trimmed(image, shown, fit)
    else:
        image = pixels.orient(_trimmed(image, size, fit), orientation)
    own = attempt(lambda: read_raw_metadata(path, format, orientation, shown), Metadata())
    return Decoded(image, shown, first_known(own, preview_exif))


def _preview(raw: rawpy.RawPy) -> Image.Image:
    data = raw.extract_thumb().data
    if isinstance(data, bytes):
        return Image.open(io.BytesIO(data), formats=["JPEG"])
    return Image.fromarray(data)


def _best_picture(
    raw: rawpy.RawPy, preview: Image.Image | None, size: pixels.Size, wanted: pixels.Size
) -> Image.Image:
    needed = size if wanted == size else pixels.least_acceptable(wanted)
    if preview and min(preview.size) >= min(needed) * 0.98:  # The sensor has a margin to spare.
        return preview
    try:
        half = 2 * wanted[0] <= size[0]
        return Image.fromarray(raw.postprocess(use_camera_wb=True, half_size=half, user_flip=0))
    except rawpy.LibRawFileUnsupportedError:
        if preview is None:
            raise
        return preview  # A compression that LibRaw lacks, such as Nikon's high efficiency.


def _trimmed(image: Image.Image, size: pixels.Size, fit: pixels.Fit) -> Image.Image:
    """Shrunk, and cut to the photo's shape: previews have black bars, and sensors margins."""
    width, height = fit(size)
    scale = min(1, max(width / image.width, height / image.height))
    covering = round(image.width * scale), round(image.height * scale)
    image.draft(None, covering)
    image = in_srgb(image, covering)
    shortfall = min(1, image.width / width, image.height / height)
    width, height = round(width * shortfall), round(height * shortfall)
    left, top = (image.width - width) // 2, (image.height - height) // 2
    return image.crop((left, top, left + width, top + height))


def read_raw_metadata(
    path: Path, format: Format, orientation: int, shown: pixels.Size
) -> Metadata | None:
    if format.decoder == "CR3":
        with boxes.mapped(path) as data:
            found = boxes.children(data, (b"moov", 0), (b"uuid", 16))
            blocks = {box.kind: data[box.start : box.end] for box in found}
        camera, shot, gps = (
            _first_directory(io.BytesIO(blocks[kind])) if kind in blocks else Image.Exif()
            for kind in (b"CMT1", b"CMT2", b"CMT4")
        )
        return read_tags({**camera, **shot}, gps)
    if format.decoder != "TIFF":
        return None
    with path.open("rb") as file:
        tags = _first_directory(file)
        xmp = embedded_xmp(tags.get(Base.XMLPacket), orientation, shown)
        return combine(read_exif(tags), xmp, Metadata())


def _first_directory(file: IO[bytes]) -> Image.Exif:
    head = file.read(8)
    offset = int.from_bytes(head[4:], "little" if head.startswith(b"II") else "big")
    return open_directory(file, head[:2], offset)


def _is_cut_off(path: Path, format: Format) -> bool:
    """A whole preview proves nothing, as the sensor's data comes after it."""
    if format is not DNG:  # Some makers' own formats state wrong lengths.
        return format.decoder == "CR3" and boxes.is_cut_off(path)
    with path.open("rb") as file:
        first = _first_directory(file)
        order = b"II" if first.endian == "<" else b"MM"
        others = [open_directory(file, order, at) for at in _values(first, Base.SubIFDs)]
    size = path.stat().st_size
    return any(
        start + length > size
        for tags in (first, *others)
        for starts, lengths in _DATA_TAGS
        for start, length in zip(_values(tags, starts), _values(tags, lengths), strict=False)
    )


def _values(tags: Image.Exif, tag: int) -> tuple[int, ...]:
    value = tags.get(tag, ())
    return value if isinstance(value, tuple) else (value,)
