"""All the metadata inside a photo. Damage to one block costs neither the others nor the photo."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from albums.media.fields import first_known
from albums.media.pixels import Size
from albums.media.types import Metadata
from albums.media.xmp import read_xmp

T = TypeVar("T")


def attempt(read: Callable[[], T | None], default: T) -> T:
    """Pillow's parsers raise errors of every class on the blocks that real programs write."""
    try:
        return read() or default
    except Exception:
        return default


def embedded_xmp(packet: object, orientation: int, shown: Size) -> Metadata:
    text = packet.decode(errors="replace") if isinstance(packet, bytes) else packet
    if not text or not isinstance(text, str):
        return Metadata()
    return attempt(lambda: read_xmp(text, "xmp", orientation, shown), Metadata())


def combine(exif: Metadata, xmp: Metadata, iptc: Metadata) -> Metadata:
    """The camera knows best when and where; editors keep words in XMP, or in IPTC before it."""
    words = first_known(xmp, iptc, exif)
    return replace(
        first_known(exif, xmp, iptc),
        caption=words.caption,
        keywords=words.keywords,
        rating=words.rating,
    )
