"""Opening the library for a command: finding it sound, or making it, and upgrading it."""

import atexit
import fcntl
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from django.utils import timezone

from accounts.models import User
from albums import disk_reserve, storage
from common.library_folder import KEY_FILE, keep_key, make_folders, unusable
from operations.library import drives, ledger
from operations.library.damage import DatabaseDamaged, DatabaseLost, damage_note, is_damage
from operations.library.databases import (
    apply_migrations,
    library_damage,
    needs_migration,
    write_copy,
)
from operations.library.snapshots import snapshots

COPIES_KEPT = 3
# Reading a larger database would hold up every command, so the daily snapshot does that.
CHECKED_AT_EVERY_START_BYTES = 128 * 2**20


def open_library(*, creates: bool, reads_only: bool) -> None:
    """Refuses rather than let a library that is lost, damaged or away pass for a new one."""
    with explaining():
        _find_folder(creates)
        if reads_only and not os.access(settings.DATA_DIR, os.W_OK):
            _work_on_a_copy()
            _require_sound()
            return
        _prepare_folder(checks_drive=not reads_only)
        hold(alone=False)
        # Commands that start together take turns.
        with storage.lock("migrate"):
            _require_sound()
            upgrade()


def open_folder(*, creates: bool) -> None:
    """For a command that brings a database back, and so cannot ask for a sound one."""
    _find_folder(creates)
    _prepare_folder(checks_drive=True)


def hold(alone: bool) -> None:
    """Until the process ends. The lock is inherited, because `serve` replaces its own process."""
    descriptor = os.open(settings.DATA_DIR / "locks" / "in-use", os.O_RDWR | os.O_CREAT)
    os.set_inheritable(descriptor, True)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
    except BlockingIOError as error:
        raise CommandError("Tessera is running on this library. Stop it first.") from error


def require_writable() -> None:
    if not os.access(settings.DATA_DIR, os.W_OK):
        raise CommandError(
            f"The library in {settings.DATA_DIR} is read-only. "
            "Only `backup`, `export` and a plain `verify` work on it."
        )


def upgrade() -> None:
    """Make the database, or bring it up to this version."""
    if settings.DATABASE_FILE and not settings.DATABASE_FILE.exists():
        settings.DATABASE_FILE.touch()
    if needs_migration(DEFAULT_DB_ALIAS):
        if settings.DATABASE_FILE and connection.introspection.table_names():
            _keep_a_copy()
        apply_migrations(DEFAULT_DB_ALIAS)
    settings.SECRET_KEY = keep_key(settings.DATA_DIR)
    drives.remember_drive(settings.DATA_DIR)


def has_users() -> bool:
    """Works on any version's tables, and on none."""
    if settings.DATABASE_FILE and not settings.DATABASE_FILE.exists():
        return False
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def copies_before_upgrades() -> list[Path]:
    return sorted(settings.DATA_DIR.glob("before-upgrade/*.sqlite3"))


def unfinished_recovery() -> Path:
    return settings.DATA_DIR / "recovery-unfinished"


@contextmanager
def explaining() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(unusable(settings.DATA_DIR, error)) from error
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if is_damage(error):
            raise DatabaseDamaged(str(error)) from error
        raise CommandError(f"Cannot open the database: {error}") from error


def _has_held_photos() -> bool:
    originals = settings.DATA_DIR.glob("originals/*/*/*")
    return ledger.has_heard_of_photos() or bool(snapshots()) or any(originals)


def _find_folder(creates: bool) -> None:
    folder, database = settings.DATA_DIR, settings.DATABASE_FILE
    if (folder / KEY_FILE).exists() or (database and database.exists()) or _has_held_photos():
        return
    drives.refuse_absent_drive(folder)
    # Another command may have made the library since we looked.
    if not database and has_users() and not (folder / KEY_FILE).exists():
        raise CommandError(
            f"The database holds a library, but its files are not in {folder}. Check TESSERA_DATA, "
            "and that its drive is mounted. If they are lost, restore a backup into a new database."
        )
    if not creates:
        raise CommandError(
            f"There is no library in {folder}. Check TESSERA_DATA, and that its drive is mounted. "
            f"`{settings.PROGRAM} add_user NAME` starts a new library."
        )


def _prepare_folder(checks_drive: bool) -> None:
    if settings.DATA_DIR.exists():
        require_writable()
    if checks_drive and settings.DATABASE_FILE:
        drives.refuse_network_drive(settings.DATA_DIR)
    make_folders(settings.DATA_DIR)
    disk_reserve.make_room()


def _require_sound() -> None:
    if unfinished_recovery().exists():
        raise DatabaseLost("A recovery of this library was interrupted.")
    if not has_users():
        if _has_held_photos():
            raise DatabaseLost(
                f"The library in {settings.DATA_DIR} has had photos, "
                "but its database is missing or empty."
            )
        return
    database = settings.DATABASE_FILE
    is_small = database and database.stat().st_size <= CHECKED_AT_EVERY_START_BYTES
    if is_small or damage_note().exists():
        if reason := library_damage():
            raise DatabaseDamaged(reason)
        with suppress(OSError):
            damage_note().unlink()


def _keep_a_copy() -> None:
    folder = settings.DATA_DIR / "before-upgrade"
    folder.mkdir(exist_ok=True)
    write_copy(folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3")
    for old in copies_before_upgrades()[:-COPIES_KEPT]:
        old.unlink()


def _work_on_a_copy() -> None:
    """SQLite writes beside its file even to read it, and an old library needs migrating."""
    if (database := settings.DATABASE_FILE) and database.exists():
        copy = Path(tempfile.mkdtemp(prefix="tessera-")) / database.name
        atexit.register(shutil.rmtree, copy.parent, ignore_errors=True)
        # A log that a crash left behind holds the latest changes, and `immutable` would skip it.
        how = "mode=ro" if Path(f"{database}-wal").exists() else "immutable=1"
        with (
            closing(sqlite3.connect(f"{database.as_uri()}?{how}", uri=True)) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target)
        connection.settings_dict["NAME"] = copy
    if has_users() and needs_migration(DEFAULT_DB_ALIAS):
        apply_migrations(DEFAULT_DB_ALIAS)
