from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from rich.progress import track

from accounts.setup import needs_setup
from tessera.management.base import LibraryCommand
from tessera.safety.backup import back_up


class Command(LibraryCommand):
    help = "Back the library up into a folder, also while it runs. Only new originals are copied."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")

    def handle(self, *, folder: Path, **options: Any) -> None:
        if needs_setup():
            raise CommandError("This library is empty. Is TESSERA_DATA the right folder?")
        copied = back_up(folder, partial(track, description="Copying"))
        self.stdout.write(f"{copied.new} files copied, {copied.already_there} already there.")
        if copied.left_in_place:
            self.stdout.write(
                f"{copied.left_in_place} files were imported in place, and are not in the backup. "
                "Back their folders up yourself."
            )
        if copied.damaged:
            raise CommandError(f"Missing or damaged, and not copied: {', '.join(copied.damaged)}")
