from collections import Counter
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from rich.progress import Progress

from albums.models import MediaFile
from common.library_folder import unusable
from operations.library.damage import DatabaseDamaged
from operations.library.databases import library_damage
from operations.library.opening import require_writable
from operations.management.base import LibraryCommand
from operations.management.indexing_progress import indexing_in_progress
from operations.verifying.audit import audit, check_files
from operations.verifying.repair import repair

FORGOTTEN = (
    "The database has lost photos, or is older than the originals. Those are left where they "
    f"are, and {settings.PROGRAM} recover brings them back."
)
DAMAGED = (
    f"{settings.PROGRAM} verify --repair mends files from a backup. "
    "Importing a good copy mends one too."
)
IN_PLACE = "A file that was imported in place is in no backup of Tessera's: put a good copy back."
UNMENDED = "No backup within reach has a good copy. Mount its disk, or import a good copy."


class Command(LibraryCommand):
    help = "Check the database and every original, and find missing, orphaned and unindexed items."
    reads_only = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--repair",
            action="store_true",
            help="mend originals from the backups, and make what is derived and missing",
        )
        parser.add_argument(
            "--rebuild", action="store_true", help="repair, and make all that is derived again"
        )

    def handle(self, **options: Any) -> None:
        repairing = options["repair"] or options["rebuild"]
        if repairing:
            require_writable()
        if damage := library_damage():
            raise DatabaseDamaged(damage)
        mended = []
        with Progress() as progress:
            troubled = check_files(partial(progress.track, description="Checking"))
            if repairing:
                mended = _repair(troubled, options["rebuild"], progress)
        for file in mended:
            del troubled[file]
            self.stdout.write(f"mended: {file.name} of {file.photo.owner.username}")
        counts: Counter[str] = Counter()
        for finding in audit(troubled):
            counts[finding.kind] += 1
            self.stdout.write(f"{finding.kind}: {finding.subject}")
        summary = ", ".join(f"{count} {kind}" for kind, count in counts.items())
        advice = [FORGOTTEN] if "forgotten" in counts else []
        if any(not file.source_path for file in troubled):
            advice.append(UNMENDED if repairing else DAMAGED)
        if any(file.source_path and state == "damaged" for file, state in troubled.items()):
            advice.append(IN_PLACE)
        if advice:
            raise CommandError(" ".join([f"{summary}.", *advice]))
        self.stdout.write(f"No damage; {summary}." if summary else "All is well.")


def _repair(troubled: dict[MediaFile, str], rebuild: bool, progress: Progress) -> list[MediaFile]:
    try:
        with indexing_in_progress(None, progress):
            return repair(troubled, rebuild, partial(progress.track, description="Repairing"))
    except OSError as error:
        raise CommandError(unusable(settings.DATA_DIR, error)) from error
