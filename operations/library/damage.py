"""Noticing that the library's database is lost or damaged, and telling every process so."""

import logging
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from common.library_folder import KEY_FILE

logger = logging.getLogger(__name__)
# SQLite's names, and PostgreSQL's codes for bad data, a bad index, a lost file and a lost table.
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002", "58P01", "42P01")


def _way_back() -> str:
    first = "Stop Tessera" if settings.DATABASE_FILE else "Stop Tessera, make an empty database"
    return f"Your photos' files are not affected. {first} and run: {settings.PROGRAM} recover"


class DatabaseLost(CommandError):
    def __init__(self, what_happened: str) -> None:
        super().__init__(f"{what_happened} {_way_back()}")


class DatabaseDamaged(DatabaseLost):
    def __init__(self, reason: str) -> None:
        note_damage(reason)
        super().__init__(f"The library's database is damaged: {reason.strip().rstrip('.')}.")


def is_damage(error: BaseException) -> bool:
    cause = error.__cause__ or error
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    return code.startswith(_DAMAGE)


def damage_note() -> Path:
    return settings.DATA_DIR / "database-damaged"


def note_damage(reason: str) -> None:
    with suppress(OSError):
        damage_note().write_text(reason)


def note_failed_query(error: BaseException) -> None:
    if not damage_note().exists():
        logger.error("%s", DatabaseDamaged(str(error)))


def library_identity() -> tuple[int, bool] | None:
    """It changes if the library is deleted, emptied, replaced or unmounted under a running process.

    SQLite itself would go on writing to a file that no longer has a name.
    """
    try:
        status = (settings.DATABASE_FILE or settings.DATA_DIR / KEY_FILE).stat()
    except OSError:
        return None
    return status.st_ino, status.st_size > 0
