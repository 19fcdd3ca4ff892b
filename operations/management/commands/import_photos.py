from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import OperationalError
from rich.progress import Progress

from albums.importing import reports
from albums.importing.in_place import count_offline
from albums.importing.ingest import storable
from albums.importing.models import Entry, Import
from albums.importing.paths import import_paths
from operations.management.base import LibraryCommand, user_named
from operations.management.indexing_progress import indexing_in_progress
from retrieval.events.labels import clean_name, label_photos_by_name

SKIPPED_SHOWN = 50
NOTED = {
    "restored": "{} came back from the trash.",
    "hidden": "{} hidden, having been locked, hidden or archived before.",
    "trashed": "{} put in the trash, having been deleted before.",
    "held": (
        "{} kept from everybody else, for lack of the sidecar that says whether a photo was "
        "private. Import the export's other parts, or stop waiting on the Imports page."
    ),
}


class Command(LibraryCommand):
    help = "Import files, folders and zip archives, and return when every photo is searchable."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--user", help="the owner; needed when there are several users")
        parser.add_argument(
            "--in-place", action="store_true", help="leave the files where they are; copy nothing"
        )
        parser.add_argument("--albums", action="store_true", help="make an album of each folder")
        parser.add_argument("--event", metavar="NAME", help="label the photos as this event")

    def handle(
        self,
        *,
        paths: list[Path],
        user: str | None,
        in_place: bool,
        albums: bool,
        event: str | None,
        **options: Any,
    ) -> None:
        owner = user_named(user)
        event = None if event is None else clean_name(storable(event))
        if missing := [storable(str(path)) for path in paths if not path.exists()]:
            offline = _offline(count_offline(owner, paths))
            raise CommandError(f"No such file or folder: {', '.join(missing)}{offline}")
        with Progress(refresh_per_second=2) as progress, indexing_in_progress(owner, progress):
            bar = progress.add_task("Importing", total=None)
            try:
                batch = import_paths(
                    owner,
                    paths,
                    in_place=in_place,
                    folders_as_albums=albums,
                    on_progress=lambda done, total: progress.update(
                        bar, completed=done, total=total
                    ),
                )
            except (OSError, OperationalError) as error:
                raise CommandError(
                    f"The import stopped: {error}. Nothing is lost; mend that and run it again."
                ) from error
            photo_ids = list(batch.entries.exclude(photo=None).values_list("photo", flat=True))
            if event and photo_ids:
                label_photos_by_name(owner, event, list(dict.fromkeys(photo_ids)))
        self._report(batch)
        offline = _offline(count_offline(owner, paths))
        if not photo_ids and not batch.entries.filter(state=Entry.State.SIDECAR).exists():
            raise CommandError(f"No photos or videos could be imported.{offline}")
        if offline:
            self.stdout.write(offline.strip())

    def _report(self, batch: Import) -> None:
        counts = reports.counts([batch])[batch.id]
        noted = batch.entries.exclude(reason="").defer("content").order_by("id")
        for entry in noted.filter(state=Entry.State.SKIPPED)[:SKIPPED_SHOWN]:
            self.stdout.write(f"Skipped {entry.path}: {entry.reason}")
        if (more := counts["skipped"] - SKIPPED_SHOWN) > 0:
            self.stdout.write(f"The Imports page lists {more} more skipped files.")
        for entry in noted.exclude(state=Entry.State.SKIPPED):
            self.stderr.write(f"{entry.path}: {entry.reason}")
        summary = (f"{counts[state]} {state.replace('_', ' ')}" for state in reports.COUNTED)
        for key, sentence in NOTED.items():
            if counts[key]:
                self.stdout.write(sentence.format(counts[key]))
        self.stdout.write(", ".join(summary) + ".")


def _offline(count: int) -> str:
    photos = "1 photo from there is" if count == 1 else f"{count} photos from there are"
    return f"\n{photos} offline. Nothing was deleted; is the drive mounted?" if count else ""
