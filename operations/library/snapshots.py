"""Copies of the database that a library keeps of itself, with no set-up."""

import logging
import sqlite3
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from albums import disk_reserve, storage
from albums.journal.models import Change
from albums.models import Photo
from indexing.models import NextIndex, SemanticIndex
from operations.library import ledger
from operations.library.damage import DatabaseDamaged, library_identity
from operations.library.databases import damage_in, library_damage, write_copy
from retrieval.icons.models import PlaneBatch

logger = logging.getLogger(__name__)
DAYS_KEPT, LATEST_KEPT = 7, 2
HOUR, DAY = 3600, 24 * 3600
_NAME = "%Y-%m-%d-%H%M%S-%f"
# Nearly all of a database, and made again from the originals.
_LEFT_OUT = (SemanticIndex, NextIndex, PlaneBatch)


def snapshots() -> list[Path]:
    return oldest_first(settings.DATA_DIR.glob("snapshots/????-??-??-??????-??????.sqlite3"))


def oldest_first(copies: Iterable[Path]) -> list[Path]:
    """One that is dated in the future was taken while the clock was wrong, and so before now."""
    tomorrow = f"{datetime.now(UTC) + timedelta(days=1):{_NAME}}"
    return sorted(copies, key=lambda copy: (copy.stem < tomorrow, copy.stem))


def taken_at(snapshot: Path) -> datetime:
    return datetime.strptime(snapshot.stem, _NAME).replace(tzinfo=UTC)


def take_snapshot() -> None:
    """It appears whole and checked, or not at all."""
    folder = settings.DATA_DIR / "snapshots"
    folder.mkdir(exist_ok=True)
    with storage.scratch_path() as scratch:
        write_copy(scratch, _LEFT_OUT)
        if reason := damage_in(scratch):
            raise DatabaseError(reason)
        storage.sync(scratch)
        scratch.replace(folder / f"{datetime.now(UTC):{_NAME}}.sqlite3")
    storage.sync(folder)


def thin_out() -> None:
    """Days on which no snapshot was taken do not count, so a long pause rotates nothing out."""
    every = snapshots()
    last_of_day = {taken_at(snapshot).date(): snapshot for snapshot in every}
    for old in set(every) - {*every[-LATEST_KEPT:], *list(last_of_day.values())[-DAYS_KEPT:]}:
        old.unlink()


def _age() -> float:
    """In seconds. A snapshot from the future, after the clock was wrong, does not count."""
    ages = (time.time() - taken_at(snapshot).timestamp() for snapshot in snapshots())
    return min((age for age in ages if age >= 0), default=float("inf"))


def _keep_one(older_than: float) -> None:
    """A damaged database is never copied, so it cannot push the good copies out."""
    with storage.lock("snapshot"):
        if _age() < older_than or not Photo.objects.exists():
            return
        is_days_first = _age() > time.time() % DAY
        if is_days_first and (reason := library_damage()):
            raise DatabaseDamaged(reason)
        disk_reserve.require_room()
        ledger.rewrite()
        take_snapshot()
        thin_out()


def keep_daily_snapshot() -> None:
    """After a command, for a library on which no scheduler runs."""
    try:
        _keep_one(older_than=DAY)
    except (OSError, DatabaseError, sqlite3.DatabaseError) as error:
        logger.warning("No snapshot of the database could be taken: %s", error)


class SnapshotChore:
    """Called hourly: a snapshot a day, and one after each hour in which photos have changed."""

    def __init__(self) -> None:
        self._last_change: int | None = None

    def keep_snapshot(self) -> None:
        change = Change.objects.order_by("id").values_list("id", flat=True).last()
        _keep_one(older_than=DAY - HOUR if change == self._last_change else HOUR / 2)
        self._last_change = change


class Rescue:
    """If the database's file is deleted, a connection that is open can still read all of it."""

    def __init__(self) -> None:
        self._identity = library_identity()

    def save_if_deleted(self) -> None:
        if self._identity and library_identity() is None:
            self._identity = None
            if settings.DATABASE_FILE and connection.connection:
                with suppress(OSError, DatabaseError, sqlite3.DatabaseError):
                    take_snapshot()
