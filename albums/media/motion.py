"""The clip that Google, Samsung and other phones append to a motion photo."""

import re
from itertools import islice, takewhile
from pathlib import Path

from albums.media.boxes import Buffer, boxes, mapped
from albums.media.types import UnreadableMedia

_CLIP_BOXES = {b"ftyp", b"moov", b"mdat", b"free", b"skip", b"wide", b"uuid", b"meta", b"beam"}
_MAX_CANDIDATES = 16
_TYPE_BOX = re.compile(b"ftyp")
_PAST_HEICS_OWN = 9


def has_clip(path: Path) -> bool:
    with mapped(path) as data:
        return _find_clip(data) is not None


def extract_clip(path: Path) -> bytes:
    """The embedded MP4 as the phone wrote it, place and all."""
    with mapped(path) as data:
        if clip := _find_clip(data):
            return data[clip]
    raise UnreadableMedia("The photo holds no motion clip.")


def _find_clip(data: Buffer) -> slice | None:
    """Look for the MP4 itself: makers point to it in different ways, and pointers go stale."""
    for type_box in islice(_TYPE_BOX.finditer(data, _PAST_HEICS_OWN), _MAX_CANDIDATES):
        start = type_box.start() - 4
        found = list(
            takewhile(lambda b: b.kind in _CLIP_BOXES and b.end <= len(data), boxes(data, start))
        )
        if {b"moov", b"mdat"} <= {box.kind for box in found}:
            return slice(start, found[-1].end)
    return None
