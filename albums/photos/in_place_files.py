"""Whether a file in a user's folder still holds the bytes that were imported from it.

A file is hashed again only when the file system says that something was done to it. The answer
is kept among its photo's derived files, so losing it costs one more reading.
"""

from contextlib import suppress
from pathlib import Path

from albums import storage
from albums.models import MediaFile

_SAME, _OTHER = "same", "other"


def stamp_of(path: Path) -> str:
    """A program can put a file's size and time back, but not the time of its last change."""
    status = path.stat()
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_ino}"


def holds_own_bytes(file: MediaFile) -> bool:
    path = Path(file.source_path)
    try:
        if not path.is_file() or path.stat().st_size != file.size:
            return False
        stamp = stamp_of(path)
        if answer := _answer_for(file, stamp):
            return answer == _SAME
        same = storage.Incoming.at(path).sha256 == file.sha256 and stamp_of(path) == stamp
    except OSError:
        return False
    note_reading(file, stamp, same)
    return same


def note_reading(file: MediaFile, stamp: str, same: bool = True) -> None:
    """`stamp` was taken before the file was hashed."""
    # A library that is full or read-only still serves its photos.
    with suppress(OSError):
        answer = f"{stamp} {_SAME if same else _OTHER}"
        storage.write_derived(file.photo_id, _name(file), answer.encode())


def _answer_for(file: MediaFile, stamp: str) -> str:
    with suppress(FileNotFoundError):
        kept = storage.derived_path(file.photo_id, _name(file)).read_text(errors="replace")
        kept_stamp, _, answer = kept.partition(" ")
        if kept_stamp == stamp:
            return answer
    return ""


def _name(file: MediaFile) -> str:
    return f"checked-{file.sha256[:16]}"
