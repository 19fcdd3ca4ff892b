from typing import Any

from rich.progress import Progress

from albums.jobs import job_queue
from indexing.pipeline import INDEX, request_missing_indexes
from indexing.stored_rows import current_version
from operations.management.base import LibraryCommand
from operations.management.indexing_progress import indexing_in_progress


class Command(LibraryCommand):
    help = (
        "Move the library to this version's detectors and to TESSERA_FEATURES. "
        "Search goes on meanwhile, and an interrupted run resumes."
    )

    def handle(self, **options: Any) -> None:
        with Progress() as progress, indexing_in_progress(None, progress):
            job_queue.retry(INDEX.jobs())
            request_missing_indexes()
        version = current_version()
        self.stdout.write(f"{version.rows.count()} photos are indexed by {version.name}.")
