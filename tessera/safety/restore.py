"""Filling an empty library, on either database, from a backup."""

import shutil
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS

from accounts.models import User
from albums import storage
from albums.models import Worker
from tessera.safety.backup import Copied, Track, databases_in, kept_files
from tessera.safety.databases import apply_migrations, copy_tables, needs_migration, opened
from tessera.safety.files import copy_original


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
    with storage.scratch_path() as database:
        shutil.copyfile(backup if backup.is_file() else databases_in(folder)[-1], database)
        with opened(database) as alias:
            if needs_migration(alias):
                apply_migrations(alias)
            for file in track(list(kept_files(alias).values())):
                if copy_original(file.sha256, folder, settings.DATA_DIR):
                    copied.new += 1
                else:
                    copied.damaged.append(file.name)
            Worker.objects.using(alias).all().delete()
            shutil.copyfile(folder / "secret-key", settings.DATA_DIR / "secret-key")
            copy_tables(alias, DEFAULT_DB_ALIAS)
    return copied
