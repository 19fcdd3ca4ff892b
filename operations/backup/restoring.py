"""Filling an empty library, on either database, from a backup."""

from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError

from accounts.models import User
from albums import storage
from common.library_folder import KEY_FILE
from operations.backup.folder import BackupFolder
from operations.backup.saving import Track, kept_files
from operations.library.databases import opened
from operations.library.loading import loading
from operations.library.originals import (
    copy_original,
    is_intact,
    read_line,
    reason_for,
    write_whole,
)
from operations.models import BackupPlace, BackupRun, Identity


@dataclass
class Restored:
    folder: BackupFolder
    database: Path
    # Newer databases that were passed over.
    damaged_databases: list[Path] = field(default_factory=list)
    files: int = 0
    lacking: list[str] = field(default_factory=list)
    has_key: bool = False


def restore(backup: Path, track: Track = iter) -> Restored:
    """`backup` is a backup folder, or one of its databases for an earlier state.

    The database comes last and whole, so a restore that was interrupted can be run again.
    """
    try:
        restored = _choose_database(backup.resolve())
        if User.objects.exists():
            raise CommandError(
                "This library is not empty, and restore never overwrites one. "
                "Point TESSERA_DATA, and DATABASE_URL if you use it, at a new place."
            )
        # Before the database is migrated, because a migration may read sidecars.
        _copy_files(restored, track)
        with loading(restored.database) as alias:
            _make_a_library_of_its_own(alias, restored.folder)
    except (OSError, DatabaseError) as error:
        raise CommandError(
            f"The restore stopped: {reason_for(error)}. The backup is unharmed. See that it can be "
            f"read and that {settings.DATA_DIR} has room, then run the same command again."
        ) from error
    return restored


def _choose_database(backup: Path) -> Restored:
    named = backup.is_file()
    folder = BackupFolder(backup.parent.parent if named else backup)
    newest_first = list(folder.databases().values())[::-1]
    if not newest_first and not (named and backup.parent.name == "databases"):
        raise CommandError(f"{backup} is not a Tessera backup.")
    if named and folder.is_sound(backup):
        return Restored(folder, backup)
    sound = next(filter(folder.is_sound, newest_first), None)
    if sound is None:
        raise CommandError(
            f"Every database in {folder.path} is damaged or cut off. The photos may still be good: "
            f"copy its originals and originals.jsonl into {settings.DATA_DIR}, "
            f"and run {settings.PROGRAM} recover."
        )
    if named:
        raise CommandError(f"{backup} is damaged or cut off. The newest sound one is {sound}.")
    return Restored(folder, sound, newest_first[: newest_first.index(sound)])


def _copy_files(restored: Restored, track: Track) -> None:
    with opened(restored.database) as alias:
        files = list(kept_files(alias).values())
    for file in track(files):
        there = is_intact(storage.original_path(file.sha256), file.sha256)
        if there or copy_original(file.sha256, restored.folder.path, settings.DATA_DIR):
            restored.files += 1
        else:
            restored.lacking.append(file.name)
    if key := read_line(restored.folder.key_file):
        write_whole(settings.DATA_DIR / KEY_FILE, key)
        restored.has_key = True


def _make_a_library_of_its_own(alias: str, folder: BackupFolder) -> None:
    """The library that was backed up may live on, and its backups are not this one's."""
    Identity.objects.using(alias).all().delete()
    Identity.objects.using(alias).create(restored=True)
    BackupRun.objects.using(alias).all().delete()
    # Made anew, so that it is the latest.
    BackupPlace.objects.using(alias).filter(path=str(folder.path)).delete()
    BackupPlace.objects.using(alias).create(path=str(folder.path))
