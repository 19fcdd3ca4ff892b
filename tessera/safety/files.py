"""Originals in a library or a backup, which lay them out alike."""

import shutil
from pathlib import Path

from django.conf import settings

from albums import storage
from albums.storage import sync


def original_in(root: Path, sha256: str) -> Path:
    return root / storage.original_path(sha256).relative_to(settings.DATA_DIR)


def copy_original(sha256: str, source_root: Path, target_root: Path) -> bool:
    """False if the file is missing or damaged. A copy appears whole, checked and synced."""
    target = original_in(target_root, sha256)
    partial = target.with_suffix(".partial")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        shutil.copyfile(original_in(source_root, sha256), partial)
        if storage.Incoming.at(partial).sha256 != sha256:
            return False
        sync(partial)
        partial.replace(target)
    except FileNotFoundError:
        return False
    finally:
        partial.unlink(missing_ok=True)
    for folder in target.parents[:3]:
        sync(folder)
    return True


def stored_hashes() -> set[str]:
    return {path.name for path in (settings.DATA_DIR / "originals").glob("*/*/" + "?" * 64)}


def set_aside(sha256: str) -> None:
    """An original that no photo claims may still be somebody's only copy, so it is not deleted."""
    folder = settings.DATA_DIR / "lost+found"
    folder.mkdir(exist_ok=True)
    storage.original_path(sha256).replace(folder / sha256)
