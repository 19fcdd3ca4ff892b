from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from rich.progress import track

from accounts.models import User
from albums.photos.zips import safe_name, still_there
from operations.exporting.files import exported_photos
from operations.exporting.folder import FolderExport
from operations.management.base import LibraryCommand, user_named


class Command(LibraryCommand):
    help = "Write originals into dated folders, with XMP sidecars that other programs read."
    reads_only = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")
        parser.add_argument("--user", help="by default everybody, each in a folder of their own")

    def handle(self, *, folder: Path, user: str | None, **options: Any) -> None:
        everybody = user is None and User.objects.count() > 1
        users = list(User.objects.all()) if everybody else [user_named(user)]
        written, problems = 0, 0
        for owner in users:
            export = FolderExport(
                owner, folder / safe_name(owner.username) if everybody else folder
            )
            photos = exported_photos(owner)
            try:
                written += export.write(track(still_there(photos), "Exporting", photos.count()))
            except OSError as error:
                raise CommandError(f"The export stopped: {error}") from error
            finally:
                for line in export.problems.lines:
                    self.stderr.write(f"{owner.username}/{line}" if everybody else line)
            problems += len(export.problems.lines)
        self.stdout.write(f"Exported {written} photos.")
        if problems:
            files = "1 file is" if problems == 1 else f"{problems} files are"
            raise CommandError(f"{files} missing or damaged. See: ./run verify")
