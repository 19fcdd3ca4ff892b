"""A file that holds some of the disk back, so that on a full one photos can still be deleted.

Even that needs room in the database. The reserve is given up a piece at a time when the disk is
full, and no picture is stored until it is whole again.
"""

import errno
import os
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings

LARGEST_BYTES = 32 * 2**20
PIECES = 4


def _path() -> Path:
    return settings.DATA_DIR / "reserve"


@cache
def _piece_bytes() -> int:
    return min(LARGEST_BYTES, shutil.disk_usage(settings.DATA_DIR).total // 8) // PIECES


def _free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def require_room() -> None:
    """Raises as a full disk does, unless the reserve is whole or can be made so."""
    held = _path().stat().st_size if _path().exists() else 0
    if (lacking := PIECES * _piece_bytes() - held) <= 0:
        return
    if _free_bytes() < lacking + _piece_bytes():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    _path().touch()
    with _path().open("r+b") as file:
        file.seek(held)
        # Random, because some file systems store zeros in no space at all.
        for start in range(0, lacking, 2**20):
            file.write(os.urandom(min(2**20, lacking - start)))


def make_room() -> None:
    """Call before work that the database must find room for."""
    if _free_bytes() < _piece_bytes() / 2:
        give_up_a_piece()


def give_up_a_piece() -> None:
    with suppress(OSError):
        os.truncate(_path(), max(_path().stat().st_size - _piece_bytes(), 0))
