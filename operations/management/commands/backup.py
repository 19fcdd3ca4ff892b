from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from rich.progress import track

from accounts.setup import needs_setup
from operations.backup.places import Intent
from operations.backup.saving import back_up
from operations.management.base import LibraryCommand

INTENTS: dict[Intent, str] = {
    "check": "read the whole backup, and mend it from the library",
    "new": "start a new backup where there was one before, as on a new disk",
    "take-over": "go on with the backup that this library was restored from",
}


class Command(LibraryCommand):
    help = "Back the library up into a folder, also while it runs, and check part of what is there."
    reads_only = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")
        choice = parser.add_mutually_exclusive_group()
        for intent, meaning in INTENTS.items():
            choice.add_argument(
                f"--{intent}", dest="intent", action="store_const", const=intent, help=meaning
            )

    def handle(self, *, folder: Path, intent: Intent | None, **options: Any) -> None:
        if needs_setup():
            raise CommandError("This library is empty. Is TESSERA_DATA the right folder?")
        report = back_up(folder, partial(track, description="Backing up"), intent)
        self.stdout.write(
            f"{report.new} files copied, {report.already_there} already there. "
            f"{report.checked} read again, {report.mended} mended."
        )
        if report.left_in_place:
            self.stdout.write(
                f"{report.left_in_place} files were imported in place, and are not in the backup. "
                "Back their folders up yourself."
            )
        for path in report.damaged_earlier:
            self.stderr.write(f"Damaged, but needed only to restore an earlier day: {path}")
        if report.warning:
            raise CommandError(f"The backup is made, but lacks some files. {report.warning}")
