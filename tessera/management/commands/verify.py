from collections import Counter
from functools import partial
from typing import Any

from django.core.management import CommandError, CommandParser
from rich.progress import Progress

from tessera.management.base import LibraryCommand
from tessera.management.indexing import indexing_in_progress
from tessera.safety.audit import DAMAGE, audit, repair


class Command(LibraryCommand):
    help = "Check every original against its hash, and find missing, orphaned and unindexed items."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--repair", action="store_true", help="make what is derived and missing"
        )
        parser.add_argument("--rebuild", action="store_true", help="make all that is derived again")

    def handle(self, **options: Any) -> None:
        with Progress() as progress:
            if options["repair"] or options["rebuild"]:
                with indexing_in_progress(None, progress):
                    repair(options["rebuild"], partial(progress.track, description="Repairing"))
            findings = list(audit(partial(progress.track, description="Checking")))
        for finding in findings:
            self.stdout.write(f"{finding.kind}: {finding.subject}")
        counts = Counter(finding.kind for finding in findings)
        summary = ", ".join(f"{count} {kind}" for kind, count in counts.items())
        if any(kind in counts for kind in DAMAGE):
            raise CommandError(f"{summary}. Importing a good copy of a file mends it.")
        self.stdout.write(f"No damage; {summary}." if summary else "All is well.")
