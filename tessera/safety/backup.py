"""Backups, in a folder laid out as:

secret-key                      also tells whose backup this is
originals/ab/cd/<sha256>        only ever added to
databases/<time>.sqlite3        appears last, when every file that it names is there
"""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone
from filelock import FileLock, Timeout

from albums.models import MediaFile, Photo
from albums.storage import sync
from indexing.models import NextIndex, SemanticIndex
from tessera.models import BackupRun
from tessera.safety.databases import opened, write_copy
from tessera.safety.files import copy_original, original_in

DATABASES_KEPT = 30
Track = Callable[[list[Any]], Iterable[Any]]


@dataclass
class Copied:
    new: int = 0
    already_there: int = 0
    left_in_place: int = 0
    damaged: list[str] = field(default_factory=list)


def databases_in(folder: Path) -> list[Path]:
    return sorted((folder / "databases").glob("*.sqlite3"))


def kept_files(alias: str) -> dict[str, MediaFile]:
    """The files that we keep for a database's photos, by hash."""
    files = MediaFile.objects.using(alias).filter(source_path="")
    return {file.sha256: file for file in files.only("sha256", "size", "name").iterator()}


def back_up(folder: Path, track: Track = iter) -> Copied:
    """Records how it went, for the administrator's page."""
    try:
        with FileLock(settings.DATA_DIR / "locks" / "backup", timeout=0):
            _claim(folder)
            copied = _write(folder, track)
    except Timeout as error:
        raise CommandError("Another backup is running.") from error
    except (OSError, DatabaseError, CommandError) as error:
        BackupRun.objects.create(problem=str(error))
        raise CommandError(f"The backup failed: {error}") from error
    problem = f"{len(copied.damaged)} originals are missing or damaged. Run `verify`."
    BackupRun.objects.create(problem=problem if copied.damaged else "")
    return copied


def _claim(folder: Path) -> None:
    if folder.resolve().is_relative_to(settings.DATA_DIR):
        raise CommandError("Choose a folder outside the library, best on another disk.")
    # Without parents, so that an unmounted disk is an error and not a folder on the wrong one.
    folder.mkdir(mode=0o700, exist_ok=True)
    key = folder / "secret-key"
    if not key.exists():
        key.touch(mode=0o600)
    if not databases_in(folder):
        key.write_text(settings.SECRET_KEY)
        sync(key)
    elif key.read_text() != settings.SECRET_KEY:
        raise CommandError(f"{folder} holds the backup of another library. Choose another folder.")
    (folder / "databases").mkdir(mode=0o700, exist_ok=True)
    (folder / "originals").mkdir(mode=0o700, exist_ok=True)


def _write(folder: Path, track: Track) -> Copied:
    partial = folder / "databases" / "partial"
    for leftover in partial.parent.glob("partial*"):
        leftover.unlink()
    write_copy(partial)
    copied = Copied()
    with opened(partial) as alias:
        copied.left_in_place = MediaFile.objects.using(alias).exclude(source_path="").count()
        for file in track(list(kept_files(alias).values())):
            there = original_in(folder, file.sha256)
            if there.exists() and there.stat().st_size == file.size:
                copied.already_there += 1
            elif copy_original(file.sha256, settings.DATA_DIR, folder):
                copied.new += 1
            elif MediaFile.objects.filter(id=file.id, sha256=file.sha256).exists():
                copied.damaged.append(file.name)
            else:
                _forget(alias, file.sha256)
    sync(partial)
    partial.rename(partial.with_name(f"{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"))
    sync(partial.parent)
    _thin_out(databases_in(folder))
    return copied


def _forget(alias: str, sha256: str) -> None:
    """The file was deleted for good while the backup ran."""
    files = MediaFile.objects.using(alias).filter(sha256=sha256, source_path="")
    originals = files.filter(role=MediaFile.Role.ORIGINAL)
    Photo.objects.using(alias).filter(files__in=list(originals)).delete()
    files.delete()


def _thin_out(databases: list[Path]) -> None:
    for old in databases[:-DATABASES_KEPT]:
        old.unlink()
    # The search index is nearly all of a database and can be made again, so one copy is enough.
    for previous in databases[-2:-1]:
        with closing(sqlite3.connect(previous, isolation_level=None)) as database:
            for table in (SemanticIndex, NextIndex):
                database.execute(f"DELETE FROM {table._meta.db_table}")
            database.execute("VACUUM")
