from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from rich.progress import track

from accounts.models import User
from albums.media.types import FileProblem
from albums.zips import FreeNames, safe_name, still_there
from tessera.exporting.export import export_photo, exported_photos
from tessera.management.base import LibraryCommand, user_named


class Command(LibraryCommand):
    help = "Write originals into dated folders, with XMP sidecars that other programs read."
    reads_only = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")
        parser.add_argument("--user", help="by default everybody, each in a folder of their own")

    def handle(self, *, folder: Path, user: str | None, **options: Any) -> None:
        everybody = user is None and User.objects.count() > 1
        users = list(User.objects.all()) if everybody else [user_named(user)]
        written, failed = 0, 0
        for owner in users:
            target = folder / safe_name(owner.username) if everybody else folder
            photos, names = exported_photos(owner), FreeNames()
            for photo in track(still_there(photos), "Exporting", photos.count()):
                try:
                    export_photo(photo, target, names)
                    written += 1
                except FileProblem as error:
                    self.stderr.write(f"{photo.filename}: {error}")
                    failed += 1
                except OSError as error:
                    raise CommandError(f"The export stopped: {error}") from error
        self.stdout.write(f"Exported {written} photos.")
        if failed:
            raise CommandError(f"{failed} photos could not be exported.")
