"""Files in a library or a backup, which lay their originals out alike."""

import errno
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from albums import storage
from albums.storage import sync

_HASH = re.compile("[0-9a-f]{64}")


def original_in(root: Path, sha256: str) -> Path:
    return root / storage.original_path(sha256).relative_to(settings.DATA_DIR)


def sizes_in(root: Path) -> dict[str, int]:
    """The size of every original that is there, by its hash."""
    sizes = {}
    for folder, _, names in os.walk(root / "originals", followlinks=True):
        for name in filter(_HASH.fullmatch, names):
            # One in the wrong subfolder would never be found, and one may be deleted meanwhile.
            if folder.endswith(f"{name[:2]}/{name[2:4]}"):
                with suppress(OSError):
                    sizes[name] = Path(folder, name).stat().st_size
    return sizes


def stored_hashes() -> set[str]:
    return set(sizes_in(settings.DATA_DIR))


def is_intact(path: Path, sha256: str) -> bool:
    try:
        found = storage.Incoming.at(path)
    except OSError:
        return False
    storage.drop_from_cache(found)
    return found.sha256 == sha256


def copy_original(sha256: str, source_root: Path, target_root: Path) -> bool:
    return copy_checked(sha256, original_in(source_root, sha256), original_in(target_root, sha256))


def copy_checked(sha256: str, source: Path, target: Path) -> bool:
    """False if the source is missing or damaged. A copy appears whole, checked and synced.

    Raises `OSError` only for trouble with the target.
    """
    partial = target.with_suffix(".partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, partial)
        sync(partial)
        if is_intact(partial, sha256):
            partial.replace(target)
            for folder in target.parents[:3]:
                sync(folder)
            return True
        raise OSError(errno.EIO, "A copy differs from its source")
    except OSError:
        with suppress(OSError):
            partial.unlink()
        if is_intact(source, sha256):
            raise
        return False


def read_line(path: Path) -> str:
    """The text of a file of one line, or nothing if it is missing or garbled."""
    try:
        line = path.read_text().strip()
    except (FileNotFoundError, NotADirectoryError, UnicodeDecodeError):
        return ""
    return line if line.isprintable() else ""


def write_whole(path: Path, text: str) -> None:
    """A crash or a full disk leaves the old text or the new."""
    partial = path.with_suffix(".partial")
    partial.touch(mode=0o600)
    partial.write_text(text)
    sync(partial)
    partial.replace(path)
    sync(path.parent)


def lost_and_found(sha256: str) -> Path:
    return settings.DATA_DIR / "lost+found" / sha256


def set_aside(sha256: str) -> None:
    """An original that no photo claims may still be somebody's only copy, so it is not deleted."""
    lost_and_found(sha256).parent.mkdir(exist_ok=True)
    storage.original_path(sha256).replace(lost_and_found(sha256))


def reason_for(error: Exception) -> str:
    """Without the number and the paths that Python adds to the system's words."""
    return getattr(error, "strerror", None) or str(error)
