"""All access to the library's files.

originals/ab/cd/<sha256>    what users gave us, byte for byte; never changed
derived/ab/<photo id>.*     thumbnails and the like; can be made again
derived/downloads/          copies without metadata, kept a while for a link's guests
incoming/                   files on their way in
uploads/<upload id>         resumable uploads, and archives that wait to be unpacked
"""

import hashlib
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self
from uuid import UUID, uuid4

from django.conf import settings
from filelock import FileLock

from albums import disk_reserve
from albums.models import MediaFile

ABANDONED_SECONDS = 24 * 3600
# Sidecars are small and are read again at once, so small files stay in the page cache.
_STAYS_CACHED_BYTES = 2**17


@dataclass(frozen=True)
class Incoming:
    """A complete file on its way in."""

    path: Path
    sha256: str
    size: int

    @classmethod
    def at(cls, path: Path) -> Self:
        with path.open("rb") as file:
            return cls(path, hashlib.file_digest(file, "sha256").hexdigest(), file.tell())


@contextmanager
def scratch_path() -> Iterator[Path]:
    """A free name on the library's file system, from which a rename is atomic."""
    path = settings.DATA_DIR / "incoming" / uuid4().hex
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


@contextmanager
def receive(source: IO[bytes]) -> Iterator[Incoming]:
    """Work on a copy, so that the bytes hashed, decoded and kept are the same bytes."""
    with scratch_path() as path:
        digest, size = hashlib.sha256(), 0
        with path.open("wb") as copy:
            while piece := source.read(2**20):
                digest.update(piece)
                size += copy.write(piece)
        yield Incoming(path, digest.hexdigest(), size)


def lock(name: str) -> FileLock:
    """Shared by all processes of the library, and let go of when its holder dies."""
    return FileLock(settings.DATA_DIR / "locks" / name, poll_interval=0.005)


@contextmanager
def content_lock(*hashes: str) -> Iterator[None]:
    """Held from keeping a file until its row is committed, and while removing one."""
    with ExitStack() as held:
        for bucket in sorted({sha256[:2] for sha256 in hashes}):
            held.enter_context(lock(f"content-{bucket}"))
        yield


def upload_path(upload_id: UUID) -> Path:
    folder = settings.DATA_DIR / "uploads"
    folder.mkdir(exist_ok=True)
    return folder / upload_id.hex


def original_path(sha256: str) -> Path:
    return settings.DATA_DIR / "originals" / sha256[:2] / sha256[2:4] / sha256


def path_of(file: MediaFile) -> Path:
    return Path(file.source_path) if file.source_path else original_path(file.sha256)


def keep(incoming: Incoming) -> None:
    """Move a file under its hash, and return only when it is safely on the disk.

    A file that is there already is replaced, which mends it if it was damaged.
    """
    disk_reserve.require_room()
    target = original_path(incoming.sha256)
    new_folders = [folder for folder in target.parents[:3] if not folder.exists()]
    target.parent.mkdir(parents=True, exist_ok=True)
    sync(incoming.path)
    drop_from_cache(incoming)
    incoming.path.replace(target)
    for folder in [target.parent, *(folder.parent for folder in new_folders)]:
        sync(folder)


def remove_if_unused(sha256: str) -> None:
    """Call after the deletion of a row has been committed."""
    with content_lock(sha256):
        if not MediaFile.objects.filter(sha256=sha256, source_path="").exists():
            original_path(sha256).unlink(missing_ok=True)


def derived_path(photo_id: UUID, name: str) -> Path:
    return settings.DATA_DIR / "derived" / photo_id.hex[:2] / f"{photo_id.hex}.{name}"


def downloads_folder() -> Path:
    """Its files are named as in `derived_path`."""
    return settings.DATA_DIR / "derived" / "downloads"


@contextmanager
def writing_derived(photo_id: UUID, name: str) -> Iterator[Path]:
    """Yields a path to write to. Readers see the file whole or not at all."""
    disk_reserve.require_room()
    with scratch_path() as path:
        yield path
        target = derived_path(photo_id, name)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)


def write_derived(photo_id: UUID, name: str, content: bytes) -> None:
    with writing_derived(photo_id, name) as path:
        path.write_bytes(content)


def has_derived(photo_id: UUID, name: str) -> bool:
    # Derived files are not synced, so a power cut can leave an empty one.
    path = derived_path(photo_id, name)
    return path.exists() and path.stat().st_size > 0


def remove_derived(photo_id: UUID, name: str = "*") -> None:
    pattern = derived_path(photo_id, name)
    for folder in pattern.parent, downloads_folder():
        for path in folder.glob(pattern.name):
            path.unlink(missing_ok=True)


def remove_abandoned_incoming() -> None:
    for path in (settings.DATA_DIR / "incoming").iterdir():
        _remove_if_abandoned(path)


def remove_uploads_except(upload_ids: set[UUID]) -> None:
    wanted = {upload_id.hex for upload_id in upload_ids}
    for path in (settings.DATA_DIR / "uploads").glob("*"):
        if path.name not in wanted:
            _remove_if_abandoned(path)


def _remove_if_abandoned(path: Path) -> None:
    with suppress(FileNotFoundError):
        if path.stat().st_mtime < time.time() - ABANDONED_SECONDS:
            path.unlink()


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def drop_from_cache(incoming: Incoming) -> None:
    """Originals are seldom read, and an import's would push the database and word cells out."""
    if sys.platform == "linux" and incoming.size > _STAYS_CACHED_BYTES:
        with suppress(OSError), incoming.path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
