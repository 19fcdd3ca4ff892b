"""Where a library has backed up, and whether it may write there."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from filelock import FileLock

from operations.backup.folder import BackupFolder
from operations.library.originals import read_line, write_whole
from operations.models import BackupPlace, BackupRun, Identity

Intent = Literal["check", "new", "take-over"]


def known_backups() -> list[Path]:
    places = [Path(place.path) for place in BackupPlace.objects.order_by("-id")]
    return list(dict.fromkeys(filter(None, [settings.BACKUP_DIR, *places])))


@contextmanager
def claimed(folder: BackupFolder, intent: Intent | None) -> Iterator[None]:
    """Have the folder to ourselves. Raises `filelock.Timeout` if another backup is writing to it.

    A folder that is refused is not touched, and the library need not be writable.
    """
    identity = Identity.objects.get_or_create()[0]
    _refuse_wrong_folder(folder, identity, intent)
    # Without parents, so that a mistyped or unmounted disk is an error even the first time.
    folder.path.mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder.path / "lock", timeout=0):
        # Another library may have claimed it meanwhile.
        _refuse_wrong_folder(folder, identity, intent)
        folder.read_checks()
        for file, line in (
            (folder.id_file, identity.id.hex),
            (folder.key_file, settings.SECRET_KEY),
        ):
            if read_line(file) != line:
                write_whole(file, line)
        for name in ("databases", "originals"):
            (folder.path / name).mkdir(mode=0o700, exist_ok=True)
        with suppress(DatabaseError):
            BackupPlace.objects.get_or_create(path=str(folder.path))
        yield


def _refuse_wrong_folder(folder: BackupFolder, identity: Identity, intent: Intent | None) -> None:
    if folder.path.is_relative_to(settings.DATA_DIR):
        raise CommandError("Choose a folder outside the library, best on another disk.")
    if folder.exists():
        _refuse_anothers(folder, identity, intent)
    elif intent != "new" and _should_hold_a_backup(folder.path):
        raise CommandError(
            f"This library has been backed up before, but {folder.path} holds no backup. "
            "Is the disk mounted? To start a new backup there, run: "
            + backup_command(folder.path, "new")
        )
    elif intent in ("check", "take-over"):
        raise CommandError(f"{folder.path} holds no backup. Is the disk mounted?")
    elif not folder.path.parent.is_dir():
        raise CommandError(f"There is no folder {folder.path.parent}. Is the disk mounted?")


def _should_hold_a_backup(path: Path) -> bool:
    places = [Path(place.path) for place in BackupPlace.objects.all()]
    # An unmounted disk leaves an empty folder behind.
    nearest = next(folder for folder in (path, *path.parents) if folder.exists())
    is_bare = not nearest.is_mount() and not any(nearest.iterdir())
    if places:
        return path in places or (is_bare and any(p.is_relative_to(nearest) for p in places))
    # Runs up to version 0.2 did not note their folder, so this may have been it.
    has_run = BackupRun.objects.filter(problem="").exists()
    return has_run and (is_bare or path == settings.BACKUP_DIR)


def _refuse_anothers(folder: BackupFolder, identity: Identity, intent: Intent | None) -> None:
    writer, key = read_line(folder.id_file), read_line(folder.key_file)
    if writer == identity.id.hex:
        return
    # Up to version 0.2, only the key told whose a backup was. A restored library shares it.
    if not writer and key == settings.SECRET_KEY and not identity.restored:
        return
    if key and key != settings.SECRET_KEY:
        raise CommandError(
            f"{folder.path} holds the backup of another library. Choose another folder."
        )
    if intent != "take-over":
        raise CommandError(
            f"{folder.path} may hold the backup of another copy of this library, so it is left as "
            "it is. If this copy is the one in use from now on, run: "
            + backup_command(folder.path, "take-over")
        )


def backup_command(folder: Path, intent: Intent) -> str:
    return f"{settings.PROGRAM} backup {shlex.quote(str(folder))} --{intent}"
