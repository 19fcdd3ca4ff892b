from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from rich.progress import track

from tessera.management.base import LibraryCommand
from tessera.safety.restore import restore


class Command(LibraryCommand):
    help = "Fill an empty library, on SQLite or PostgreSQL, from a backup."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "backup", type=Path, metavar="DIR", help="or a file in DIR/databases, for that day"
        )

    def handle(self, *, backup: Path, **options: Any) -> None:
        copied = restore(backup, partial(track, description="Copying"))
        self.stdout.write(f"Restored the database and {copied.new} files.")
        if copied.damaged:
            raise CommandError(f"Missing or damaged in the backup: {', '.join(copied.damaged)}")
