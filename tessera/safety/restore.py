"""Filling an empty library, on either database, from a backup."""

import shutil
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from accounts.models import User
from tessera.safety.backup import Copied, Track, databases_in, kept_files
from tessera.safety.files import copy_original
from tessera.safety.loading import loading


def restore(backup: Path, track: Track = iter) -> Copied:
    """`backup` is a backup folder, or one of its databases for an earlier state.

    The database comes last and whole, so a restore that was interrupted can be run again.
    """
    folder = backup.resolve().parents[1] if backup.is_file() else backup
    if not databases_in(folder):
        raise CommandError(f"{backup} is not a Tessera backup.")
    if User.objects.exists():
        raise CommandError(
            "This library is not empty, and restore never overwrites one. "
            "Point TESSERA_DATA, and DATABASE_URL if you use it, at a new place."
        )
    copied = Copied()
    with loading(backup if backup.is_file() else databases_in(folder)[-1]) as alias:
        for file in track(list(kept_files(alias).values())):
            if copy_original(file.sha256, folder, settings.DATA_DIR):
                copied.new += 1
            else:
                copied.damaged.append(file.name)
        shutil.copyfile(folder / "secret-key", settings.DATA_DIR / "secret-key")
    return copied
