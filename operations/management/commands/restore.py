from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from rich.progress import track

from operations.backup.places import backup_command
from operations.backup.restoring import restore
from operations.backup.saving import some_of
from operations.management.base import LibraryCommand
from operations.verifying.audit import unclaimed


class Command(LibraryCommand):
    help = "Fill an empty library, on SQLite or PostgreSQL, from a backup."
    creates_library = True
    fills_library = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "backup", type=Path, metavar="DIR", help="or a file in DIR/databases, for that day"
        )

    def handle(self, *, backup: Path, **options: Any) -> None:
        restored = restore(backup, partial(track, description="Copying"))
        for database in restored.damaged_databases:
            self.stderr.write(f"{database} is damaged or cut off, so an earlier one was used.")
        self.stdout.write(
            f"Restored the database {restored.database.name} and {restored.files} files. "
            "Shares, links and hidden photos are as they were then."
        )
        if not restored.has_key:
            self.stdout.write("The backup has no secret-key, so everyone has to sign in again.")
        self.stdout.write(
            "In case this is only a trial, no backup goes to that folder for now, not even a "
            "scheduled one. If this library replaces the old one, run this once: "
            + backup_command(restored.folder.path, "take-over")
        )
        if newer := len(unclaimed()):
            self.stdout.write(
                f"{newer} originals in this library are not in that database. "
                f"To add them, run: {settings.PROGRAM} recover"
            )
        if restored.lacking:
            raise CommandError(f"Missing or damaged in the backup: {some_of(restored.lacking)}")
