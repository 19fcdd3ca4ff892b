"""Making the library folder ready: its secret key and its database tables."""

import secrets
import sys
from pathlib import Path

from filelock import FileLock


def open_library(folder: Path) -> str:
    """Create the folder if it is new, and return its secret key."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in ("incoming", "queue", "locks"):
            (folder / name).mkdir(exist_ok=True)
        key = folder / "secret-key"
        with FileLock(folder / "locks" / "secret-key"):
            if not key.exists() or not key.stat().st_size:
                key.touch(mode=0o600)
                key.write_text(secrets.token_urlsafe(48))
            return key.read_text().strip()
    except OSError as error:
        sys.exit(
            f"Cannot use the library folder {folder}: {error.strerror}. "
            "Make it writable, or set TESSERA_DATA to another folder."
        )


def migrate() -> None:
    """Bring the database up to date. Commands that start together take turns."""
    from django.conf import settings
    from django.core.management import CommandError, call_command
    from django.db import OperationalError, connection
    from django.db.migrations.executor import MigrationExecutor

    with FileLock(settings.DATA_DIR / "locks" / "migrate"):
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            raise CommandError(f"Cannot open the database: {error}") from error
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
