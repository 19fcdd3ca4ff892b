from typing import Any

from rich.progress import Progress

from albums import jobs
from indexing.pipeline import INDEX, request_missing_indexes
from indexing.store import current_version
from tessera.management.base import LibraryCommand
from tessera.management.indexing import indexing_in_progress


class Command(LibraryCommand):
    help = (
        "Move the library to this version's detectors and to TESSERA_FEATURES. "
        "Search goes on meanwhile, and an interrupted run resumes."
    )

    def handle(self, **options: Any) -> None:
        with Progress() as progress, indexing_in_progress(None, progress):
            jobs.retry(INDEX.jobs())
            request_missing_indexes()
        version = current_version()
        self.stdout.write(f"{version.rows.count()} photos are indexed by {version.name}.")
