"""Copies for share links, which tell nothing about place, time or camera.

Each format is rebuilt from an allow-list of the parts that draw the picture.
"""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from PIL.ExifTags import Base

from albums.media import jpeg, pixels, stills
from albums.media.failures import reporting_bugs
from albums.media.formats import JPEG, MP4, Format, identify
from albums.media.icc import anonymous_profile
from albums.media.read import decode

_JFIF, _EXIF, _ICC, _ADOBE = 0xE0, 0xE1, 0xE2, 0xEE
_ICC_PART = 65_000
_PNG_CHUNKS = {
    b"IHDR", b"PLTE", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"cICP", b"sBIT", b"acTL", b"fcTL",
    b"IDAT", b"fdAT",
}  # fmt: skip
_WEBP_CHUNKS = {b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF"}
_WEBP_ALPHA_AND_ANIMATION, _WEBP_PROFILE = 0x12, 0x20


@reporting_bugs()
def write_stripped(source: Path, target: Path, rotation: int = 0) -> str:
    """Write a photo or video without its metadata, turned clockwise, and return its MIME type."""
    format = identify(source)
    if format.family == "video":
        from albums.media.video import remux

        remux(source, target, rotation)
        return MP4.mime
    data = _lossless(source, format, rotation)
    if data is None:
        image = decode(source, format, rotation, pixels.fit_within(None)).image
        data, format = pixels.encode_jpeg(image, 92), JPEG
    target.write_bytes(data)
    return format.mime


def _lossless(source: Path, format: Format, rotation: int) -> bytes | None:
    if format.decoder not in ("JPEG", "PNG", "WEBP", "GIF"):
        return None
    with stills.open_still(source, format) as image:
        pixels.check_size(image.size)
        orientation = pixels.turned(stills.declared_orientation(image), rotation)
        if stills.is_untagged_adobe_rgb(image):
            return None
        profile = anonymous_profile(image.info.get("icc_profile") or b"")
    if format is JPEG:
        return b"".join(_jpeg_parts(source.read_bytes(), profile, orientation))
    if orientation != 1:  # Viewers do not agree on turning the other formats.
        return None
    if format.decoder == "WEBP":
        chunks = b"".join(_webp_chunks(source.read_bytes(), profile))
        return b"RIFF" + (len(chunks) + 4).to_bytes(4, "little") + b"WEBP" + chunks
    if format.decoder == "PNG":
        return b"".join(_png_parts(source.read_bytes(), profile))
    return b"".join(_gif_parts(source.read_bytes()))


def _jpeg_parts(data: bytes, profile: bytes | None, orientation: int) -> Iterator[bytes]:
    segments = list(jpeg.segments(data))
    yield jpeg.START
    # JFIF and Adobe segments tell decoders which colour space the samples are in.
    if any(part[1] == _JFIF and part[4:9] == b"JFIF\0" for part in segments):
        yield jpeg.segment(_JFIF, b"JFIF\0\1\1\0\0\1\0\1\0\0")
    if orientation != 1:
        exif = Image.Exif()
        exif[Base.Orientation] = orientation
        yield jpeg.segment(_EXIF, exif.tobytes())
    if profile:
        starts = range(0, len(profile), _ICC_PART)
        for number, start in enumerate(starts, 1):
            label = b"ICC_PROFILE\0" + bytes((number, len(starts)))
            yield jpeg.segment(_ICC, label + profile[start : start + _ICC_PART])
    for part in segments:
        if part[1] < _JFIF:
            yield part
        elif part[1] == _ADOBE and part[4:9] == b"Adobe":
            yield jpeg.segment(_ADOBE, part[4:16])
    yield jpeg.END


def _png_parts(data: bytes, profile: bytes | None) -> Iterator[bytes]:
    yield data[:8]
    start = 8
    while start + 12 <= len(data):
        size, kind = struct.unpack_from(">I4s", data, start)
        if kind == b"IEND":
            break
        if kind in _PNG_CHUNKS:
            yield data[start : start + size + 12]
        if kind == b"IHDR" and profile:
            yield _png_chunk(b"iCCP", b"ICC\0\0" + zlib.compress(profile))
        start += size + 12
    yield _png_chunk(b"IEND", b"")


def _png_chunk(kind: bytes, content: bytes) -> bytes:
    return len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)


def _webp_chunks(data: bytes, profile: bytes | None) -> Iterator[bytes]:
    start, end = 12, min(len(data), 8 + int.from_bytes(data[4:8], "little"))
    while start + 8 <= end:
        kind, size = struct.unpack_from("<4sI", data, start)
        chunk = data[start : start + 8 + size + size % 2]
        if kind == b"VP8X":
            flags = chunk[8] & _WEBP_ALPHA_AND_ANIMATION | (_WEBP_PROFILE if profile else 0)
            yield chunk[:8] + bytes((flags,)) + chunk[9:]
            if profile:
                yield b"ICCP" + len(profile).to_bytes(4, "little") + profile
        elif kind in _WEBP_CHUNKS:
            yield chunk
        start += len(chunk)


def _gif_parts(data: bytes) -> Iterator[bytes]:
    def palette_size(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    start = 13 + palette_size(data[10])
    yield data[:start]
    while data[start : start + 1] in (b",", b"!"):
        is_frame = data[start] == ord(",")
        end = start + (11 + palette_size(data[start + 9]) if is_frame else 2)
        while end < len(data) and data[end]:
            end += data[end] + 1
        block = data[start : end + 1]
        # Of the extensions, only a frame's timing and the loop count draw anything.
        if is_frame or block.startswith((b"!\xf9", b"!\xff\x0bNETSCAPE2.0")):
            yield block
        start = end + 1
    yield b";"
