"""The parts of a JPEG file's structure that Pillow does not expose."""

import hashlib
import io
import re
from collections.abc import Iterator

from PIL import Image

from albums.media.failures import reporting_damage

START, END = b"\xff\xd8", b"\xff\xd9"

# Not a stuffed zero, a restart marker or fill, which all occur among the pixel data.
_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
_START_OF_SCAN = 0xDA
_NOISE = bytes(range(1, 255)) * 4


def segments(data: bytes) -> Iterator[bytes]:
    """The first picture's segments, each with its marker; a scan comes with its pixel data."""
    marker = _MARKER.search(data)
    while marker and marker[0] != END:
        start = marker.start()
        end = start + 2 + max(2, int.from_bytes(data[start + 2 : start + 4]))
        marker = _MARKER.search(data, end)
        if data[start + 1] == _START_OF_SCAN:
            end = marker.start() if marker else len(data)
        yield data[start:end]


def segment(marker: int, content: bytes) -> bytes:
    return bytes((0xFF, marker)) + (len(content) + 2).to_bytes(2) + content


def lacks_only_end_marker(data: bytes) -> bool:
    """A decoder that has all its pixels ignores what follows them; one that is cut off does not."""
    return _fingerprint(data + END) == _fingerprint(data + _NOISE + END)


def _fingerprint(data: bytes) -> bytes:
    with reporting_damage(), Image.open(io.BytesIO(data), formats=["JPEG"]) as image:
        if not image.info.get("progressive"):  # Late scans change only the finest detail.
            image.draft(None, (1, 1))
        return hashlib.sha256(image.tobytes()).digest()
