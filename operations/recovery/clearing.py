"""Making way for a database that is brought back, without destroying the one that was there."""

import sqlite3
from contextlib import suppress

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from operations.library.damage import damage_note, is_damage
from operations.library.databases import library_damage
from operations.library.opening import explaining, has_users, hold, open_folder, upgrade
from operations.library.snapshots import take_snapshot


def open_to_fill(*, creates: bool) -> None:
    """Leaves a sound database, which is empty if the one before was lost or damaged."""
    with explaining():
        open_folder(creates=creates)
        is_damaged = _is_damaged()
        is_empty = not is_damaged and not has_users()
        hold(alone=is_damaged or is_empty)
        if is_damaged:
            # Most of a database is the search index and other indexes, which a snapshot skips.
            with suppress(DatabaseError, sqlite3.DatabaseError):
                take_snapshot()
        if is_damaged or (is_empty and settings.DATABASE_FILE):
            _set_database_aside()
        damage_note().unlink(missing_ok=True)
        upgrade()


def _is_damaged() -> bool:
    try:
        return has_users() and bool(library_damage())
    except DatabaseError as error:
        if is_damage(error):
            return True
        raise


def _set_database_aside() -> None:
    """With its log, which must not be played into another database. Nothing is deleted."""
    if not (database := settings.DATABASE_FILE):
        raise CommandError(
            "The database is damaged, and Tessera never deletes one. Make an empty database, "
            "point DATABASE_URL at it, and run this again."
        )
    connection.close()
    folder = settings.DATA_DIR / "lost+found" / f"database-{timezone.now():%Y-%m-%d-%H%M%S-%f}"
    for file in sorted(database.parent.glob(f"{database.name}*"), reverse=True):
        folder.mkdir(parents=True, exist_ok=True)
        file.rename(folder / file.name)
