"""Bringing a library's database up to this version of Tessera."""

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection
from django.utils import timezone
from filelock import FileLock

from tessera.safety.databases import apply_migrations, needs_migration, write_copy

COPIES_KEPT = 3


def upgrade_library() -> None:
    """Commands that start together take turns."""
    with FileLock(settings.DATA_DIR / "locks" / "migrate"):
        try:
            if not needs_migration(DEFAULT_DB_ALIAS):
                return
        except OperationalError as error:
            raise CommandError(f"Cannot open the database: {error}") from error
        if connection.vendor == "sqlite" and connection.introspection.table_names():
            _keep_a_copy()
        apply_migrations(DEFAULT_DB_ALIAS)


def _keep_a_copy() -> None:
    folder = settings.DATA_DIR / "before-upgrade"
    folder.mkdir(exist_ok=True)
    write_copy(folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3")
    for old in sorted(folder.glob("*.sqlite3"))[:-COPIES_KEPT]:
        old.unlink()
