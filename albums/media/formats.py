"""Telling formats apart by their first bytes."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image
from PIL.ExifTags import Base

from albums.media.failures import reporting_damage
from albums.media.types import EMPTY, NOT_MEDIA, UnreadableMedia


class Format(NamedTuple):
    family: Literal["still", "raw", "video"]
    decoder: str
    """Pillow's or FFmpeg's name for it. Neither may guess: FFmpeg would follow playlists."""
    mime: str


JPEG = Format("still", "JPEG", "image/jpeg")
TIFF = Format("still", "TIFF", "image/tiff")
MP4 = Format("video", "mov", "video/mp4")
DNG = Format("raw", "TIFF", "image/x-adobe-dng")
OTHER_RAW = Format("raw", "TIFF", "image/x-dcraw")

_SIGNATURES = (
    (rb"\xff\xd8\xff", JPEG),
    (rb"\x89PNG", Format("still", "PNG", "image/png")),
    (rb"RIFF....WEBP", Format("still", "WEBP", "image/webp")),
    (rb"GIF8[79]a", Format("still", "GIF", "image/gif")),
    (rb"BM.{12}[\x0c\x28\x34\x38\x6c\x7c]\0\0\0", Format("still", "BMP", "image/bmp")),
    (rb"II\*\0....CR", Format("raw", "TIFF", "image/x-canon-cr2")),
    (rb"II[*+]\0|MM\0[*+]", TIFF),
    (rb"IIR[OS]|MMOR", Format("raw", "TIFF", "image/x-olympus-orf")),
    (rb"IIU\0", Format("raw", "TIFF", "image/x-panasonic-rw2")),
    (rb"FUJIFILMCCD-RAW", Format("raw", "", "image/x-fuji-raf")),
    (rb"II....HEAPCCDR|\0MRM", Format("raw", "", "image/x-dcraw")),
    (rb"....ftypcrx ", Format("raw", "CR3", "image/x-canon-cr3")),
    (rb"....ftyp(avi[fs]|m[is]f1(....){1,6}avi[fs])", Format("still", "AVIF", "image/avif")),
    (rb"....ftyp(hei[cxms]|hev[cxms]|m[is]f1)", Format("still", "HEIF", "image/heic")),
    (rb"....ftypqt|[\0-\x08]...(moov|wide|free|skip|pnot)|....mdat",
     Format("video", "mov", "video/quicktime")),
    (rb"....ftyp3g", Format("video", "mov", "video/3gpp")),
    (rb"....ftyp", MP4),
    (rb"RIFF....AVI ", Format("video", "avi", "video/x-msvideo")),
    (rb"\x1a\x45\xdf\xa3.{0,40}webm", Format("video", "matroska", "video/webm")),
    (rb"\x1a\x45\xdf\xa3", Format("video", "matroska", "video/x-matroska")),
    (rb"(G.{187}){5}|(.{4}G.{187}){5}", Format("video", "mpegts", "video/mp2t")),
    (rb"\0\0\x01\xba", Format("video", "mpeg", "video/mpeg")),
    (rb"\x30\x26\xb2\x75\x8e\x66\xcf\x11", Format("video", "asf", "video/x-ms-wmv")),
)  # fmt: skip


def identify(path: Path) -> Format:
    with path.open("rb") as file:
        head = file.read(1024)
    if not head:
        raise UnreadableMedia(EMPTY)
    for signature, found in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            return _tiff_or_raw(path) if found is TIFF and b"*" in head[:4] else found
    raise UnreadableMedia(NOT_MEDIA)


def _tiff_or_raw(path: Path) -> Format:
    """Most RAW formats are TIFF files, whose first picture is only a small preview."""
    tags = Image.Exif()
    with path.open("rb") as file, reporting_damage():
        tags.load_from_fp(file)
    if Base.DNGVersion in tags:
        return DNG
    is_mosaic = tags.get(Base.PhotometricInterpretation) == 32803
    is_preview = tags.get(Base.NewSubfileType) == 1 or Base.BitsPerSample not in tags
    has_more = Base.SubIFDs in tags and is_preview
    return OTHER_RAW if Base.Make in tags and (is_mosaic or has_more) else TIFF
