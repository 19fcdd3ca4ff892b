"""Copies without metadata: made once, by decoders that uploads do not need, and kept a while."""

import os
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from albums import sandbox, storage
from albums.media.strip import write_stripped
from albums.models import Photo
from albums.photos import renditions
from common.request_turns import waiting

SUFFIXES = {
    "image/jpeg": ".jpg",
    "image/png": ".png",
    "image/webp": ".webp",
    "image/gif": ".gif",
    "video/mp4": ".mp4",
}
STRIPPING_SECONDS = 600
KEPT_SECONDS = 7 * 24 * 3600
MOST_FILES, MOST_BYTES, MOST_OF_FREE_SPACE = 2000, 4 * 2**30, 0.1
# A copy that has just been asked for may not have been opened yet.
IN_USE_SECONDS = 10

# One at a time of each, so that a photo never waits for a long video.
_making = {kind: threading.Lock() for kind in ("stills", "videos")}


def stripped_copy(photo: Photo) -> tuple[Path, str]:
    """The copy and its MIME type."""
    original = photo.original
    renditions.readable_path(original)
    stem = f"{photo.id.hex}.{original.sha256[:16]}-{photo.rotation}"
    if found := _kept(stem):
        return found
    kind = "videos" if photo.kind == "video" else "stills"
    with waiting(), _making[kind], storage.scratch_path() as scratch:
        if found := _kept(stem):
            return found
        with renditions.reading(original) as source:
            arguments = (source, scratch, photo.rotation)
            mime = sandbox.run(write_stripped, *arguments, seconds=STRIPPING_SECONDS, apart=kind)
        storage.sync(scratch)
        storage.downloads_folder().mkdir(parents=True, exist_ok=True)
        path = scratch.replace(storage.downloads_folder() / (stem + SUFFIXES[mime]))
        _note_use(path)
        trim_copies()
    return path, mime


def _kept(stem: str) -> tuple[Path, str] | None:
    for mime, suffix in SUFFIXES.items():
        with suppress(FileNotFoundError):
            _note_use(path := storage.downloads_folder() / (stem + suffix))
            return path, mime
    return None


def _note_use(path: Path) -> None:
    """The time of change stays, since a download that is resumed names it."""
    os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))


def _copies() -> Iterator[tuple[Path, os.stat_result]]:
    for path in storage.downloads_folder().glob("*"):
        with suppress(FileNotFoundError):
            yield path, path.stat()


def trim_copies(**_: Any) -> None:
    """Removes the old ones, and those least lately used for which there is no room."""
    copies = sorted(_copies(), key=lambda copy: -copy[1].st_atime)
    if not copies:
        return
    free = shutil.disk_usage(storage.downloads_folder()).free
    room, now = min(MOST_BYTES, free * MOST_OF_FREE_SPACE), time.time()
    for number, (path, status) in enumerate(copies, 1):
        room -= status.st_size
        is_unwanted = room < 0 or number > MOST_FILES or now - status.st_mtime > KEPT_SECONDS
        if is_unwanted and now - status.st_atime > IN_USE_SECONDS:
            path.unlink(missing_ok=True)
