"""Making a backup, and checking and mending what it holds already."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone
from filelock import Timeout

from albums.models import MediaFile, Photo
from operations.backup.folder import BackupFolder
from operations.backup.places import Intent, claimed
from operations.backup.rereading import next_share
from operations.library.databases import damage_in, library_damage, opened, write_copy
from operations.library.originals import copy_original, is_intact, original_in, reason_for, sizes_in
from operations.models import BackupRun

NAMES_SHOWN = 10
Track = Callable[[list[Any]], Iterable[Any]]


@dataclass
class Report:
    new: int = 0
    already_there: int = 0
    checked: int = 0
    mended: int = 0
    left_in_place: int = 0
    # The names of files of which neither the library nor the backup has a good copy.
    lacking: list[str] = field(default_factory=list)
    # Damage that only a restore of an earlier day would meet.
    damaged_earlier: list[Path] = field(default_factory=list)

    @property
    def warning(self) -> str:
        if not self.lacking:
            return ""
        return (
            f"Missing or damaged in the library, with no good copy here: {some_of(self.lacking)}. "
            f"Run {settings.PROGRAM} verify --repair, or import good copies."
        )


def some_of(names: list[str]) -> str:
    more = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")


def kept_files(alias: str) -> dict[str, MediaFile]:
    """The files that we keep for a database's photos, by hash."""
    files = MediaFile.objects.using(alias).filter(source_path="")
    return {file.sha256: file for file in files.only("sha256", "size", "name").iterator()}


def back_up(path: Path, track: Track = iter, intent: Intent | None = None) -> Report:
    """Records how it went for the administrator's page, if the library can be written to."""
    try:
        folder = BackupFolder(path)
        with claimed(folder, intent):
            folder.remove_partial()
            try:
                report = _write(folder, track, everything=intent == "check")
            finally:
                folder.remove_partial()
    except Timeout as error:
        raise CommandError(f"Another backup into {path} is running.") from error
    except (OSError, DatabaseError, CommandError) as error:
        problem = _explain(error, path)
        _record(path, problem=problem)
        raise CommandError(f"The backup failed. {problem}") from error
    _record(
        path,
        warning=report.warning,
        files=report.new + report.already_there + report.mended,
        checked=report.checked,
        mended=report.mended,
    )
    return report


def _explain(error: Exception, path: Path) -> str:
    if isinstance(error, CommandError):
        return str(error)
    if isinstance(error, DatabaseError) and (damage := library_damage()):
        return f"The library's database is damaged ({damage}). Run {settings.PROGRAM} verify."
    return (
        f"Cannot write to {path}: {reason_for(error)}. Earlier backups "
        "are unharmed. See that the disk is writable and has room, then back up again."
    )


def _record(path: Path, **outcome: Any) -> None:
    with suppress(DatabaseError):
        run = BackupRun.objects.create(folder=str(path.resolve()), **outcome)
        # A disk that is away fails every hour, and only the latest failure is ever shown.
        BackupRun.objects.filter(id__lt=run.id).exclude(problem="").delete()


def _write(folder: BackupFolder, track: Track, everything: bool) -> Report:
    report = Report()
    write_copy(folder.partial)
    with opened(folder.partial) as alias:
        report.left_in_place = MediaFile.objects.using(alias).exclude(source_path="").count()
        _copy_and_check(folder, alias, report, track, everything)
    if damage := damage_in(folder.partial):
        raise CommandError(
            f"The new copy of the database is damaged ({damage}), so the earlier ones are kept. "
            f"Run {settings.PROGRAM} verify. If it finds nothing, the backup's disk may be failing."
        )
    folder.add_database()
    folder.copy_ledger()
    folder.rotate()
    return report


def _copy_and_check(
    folder: BackupFolder, alias: str, report: Report, track: Track, everything: bool
) -> None:
    wanted, there = kept_files(alias), sizes_in(folder.path)
    share = _take_share(folder, there, everything)
    _check_databases(folder, share, report)
    due, damaged = share | set(folder.checks.damaged), set()
    for sha256 in track(sorted(wanted.keys() | (due & there.keys()))):
        file, copy = wanted.get(sha256), original_in(folder.path, sha256)
        good = sha256 in there and (file is None or file.size == there[sha256])
        if good and sha256 in due:
            report.checked += 1
            good = is_intact(copy, sha256)
        if good:
            report.already_there += file is not None
        elif file and copy_original(sha256, settings.DATA_DIR, folder.path):
            report.mended += sha256 in there
            report.new += sha256 not in there
        elif file is None:
            report.damaged_earlier.append(copy)
            damaged.add(sha256)
        elif MediaFile.objects.filter(id=file.id, sha256=sha256).exists():
            report.lacking.append(file.name)
            damaged.add(sha256)
        else:
            _forget(alias, sha256)
    folder.checks.damaged = sorted(damaged)


def _take_share(folder: BackupFolder, originals: dict[str, int], everything: bool) -> set[str]:
    """The hashes to read again. The step counts only once the run saves the folder's checks."""
    checks, now = folder.checks, timezone.now().timestamp()
    databases = {_place_of(path): path.stat().st_size for path in folder.databases().values()}
    elapsed = timedelta.max if everything else timedelta(seconds=now - checks.at)
    share, checks.hand = next_share(originals | databases, checks.hand, elapsed)
    checks.at = now
    return share


def _place_of(database: Path) -> str:
    return hashlib.sha256(database.name.encode()).hexdigest()


def _check_databases(folder: BackupFolder, share: set[str], report: Report) -> None:
    for database in folder.databases().values():
        if _place_of(database) in share and not folder.is_sound(database):
            report.damaged_earlier.append(folder.set_aside(database))


def _forget(alias: str, sha256: str) -> None:
    """The file was deleted for good while the backup ran."""
    files = MediaFile.objects.using(alias).filter(sha256=sha256, source_path="")
    originals = files.filter(role=MediaFile.Role.ORIGINAL)
    Photo.objects.using(alias).filter(files__in=list(originals)).delete()
    files.delete()
