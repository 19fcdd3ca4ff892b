"""The nested boxes that MP4, QuickTime, HEIF, AVIF and Canon's CR3 are made of."""

import mmap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

Buffer = bytes | mmap.mmap


class Box(NamedTuple):
    kind: bytes
    start: int
    """Of the content, after the header."""
    end: int
    """As declared, so past the end of a file that was cut off."""


@contextmanager
def mapped(path: Path) -> Iterator[mmap.mmap]:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        yield data


def boxes(data: Buffer, start: int = 0, end: int | None = None) -> Iterator[Box]:
    end = len(data) if end is None else min(end, len(data))
    while start + 8 <= end:
        size, header = int.from_bytes(data[start : start + 4]) or end - start, 8
        if size == 1:
            size, header = int.from_bytes(data[start + 8 : start + 16]), 16
        if size < header:
            return
        yield Box(data[start + 4 : start + 8], start + header, start + size)
        start += size


def children(data: Buffer, *path: tuple[bytes, int]) -> list[Box]:
    """The boxes inside the one at `path`: pairs of a kind and the bytes before its children."""
    found = list(boxes(data))
    for kind, skip in path:
        parent = next((box for box in found if box.kind == kind), None)
        found = list(boxes(data, parent.start + skip, parent.end)) if parent else []
    return found


def is_cut_off(path: Path) -> bool:
    with mapped(path) as data:
        return any(box.kind == b"mdat" and box.end > len(data) for box in boxes(data))
