"""The library folder: its subfolders and its secret key."""

import secrets
import sys
from pathlib import Path

from filelock import FileLock

KEY_FILE = "secret-key"


def read_key(folder: Path) -> str:
    """The folder's secret key or, if it has none yet, one that it could have."""
    try:
        stored = (folder / KEY_FILE).read_text().strip()
    except FileNotFoundError:
        stored = ""
    except OSError as error:
        sys.exit(unusable(folder, error))
    return stored or secrets.token_urlsafe(48)


def make_folders(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in ("incoming", "queue", "locks"):
        (folder / name).mkdir(exist_ok=True)


def keep_key(folder: Path) -> str:
    """Give the folder a key if it has none, and return the one that it has."""
    file = folder / KEY_FILE
    with FileLock(folder / "locks" / KEY_FILE):
        key = read_key(folder)
        if not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            file.write_text(key)
    return key


def unusable(folder: Path, error: OSError) -> str:
    return (
        f"Cannot use the library folder {folder}: {error.strerror}. "
        "Mend that, or set TESSERA_DATA to another folder."
    )
