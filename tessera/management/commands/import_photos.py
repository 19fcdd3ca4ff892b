from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from rich.progress import Progress

from albums.importing.folders import find_files, import_files
from tessera.management.base import LibraryCommand, user_named
from tessera.management.indexing import indexing_in_progress


class Command(LibraryCommand):
    help = "Import files and folders, and return when every photo is searchable."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--user", help="the owner; needed when there are several users")

    def handle(self, *, paths: list[Path], user: str | None, **options: Any) -> None:
        owner = user_named(user)
        if missing := [str(path) for path in paths if not path.exists()]:
            raise CommandError(f"No such file or folder: {', '.join(missing)}")
        files = find_files(paths)
        counts = {"added": 0, "already there": 0, "failed": 0}
        with Progress() as progress, indexing_in_progress(owner, progress):
            outcomes = import_files(owner, files)
            for outcome in progress.track(outcomes, len(files), description="Importing"):
                counts[outcome.state] += 1
                if outcome.reason:
                    self.stderr.write(f"{outcome.path}: {outcome.reason}")
        self.stdout.write(", ".join(f"{count} {state}" for state, count in counts.items()) + ".")
