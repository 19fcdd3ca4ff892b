"""Making the library folder ready: its subfolders and its secret key."""

import secrets
import sys
from pathlib import Path

from filelock import FileLock


def open_library(folder: Path) -> str:
    """Create the folder if it is new, and return its secret key."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in ("incoming", "queue", "locks"):
            (folder / name).mkdir(exist_ok=True)
        key = folder / "secret-key"
        with FileLock(folder / "locks" / "secret-key"):
            if not key.exists() or not key.stat().st_size:
                key.touch(mode=0o600)
                key.write_text(secrets.token_urlsafe(48))
            return key.read_text().strip()
    except OSError as error:
        sys.exit(
            f"Cannot use the library folder {folder}: {error.strerror}. "
            "Make it writable, or set TESSERA_DATA to another folder."
        )
