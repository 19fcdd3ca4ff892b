"""Seeing photos through to the index from a command, with or without a running server."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone
from rich.progress import Progress

from accounts.models import User
from albums.jobs.workers import worker_is_running
from albums.photos.offline import resume_returned
from common.child_processes import Child
from indexing.models import ModelStatus
from indexing.pipeline import INDEX, advance_move, catch_up
from indexing.stored_rows import is_moving

MOST_WORKER_STARTS = 3


@contextmanager
def indexing_in_progress(owner: User | None, progress: Progress) -> Iterator[None]:
    """Keep a worker going during the block, then wait until the photos are searchable."""
    started, worker = timezone.now(), Child("worker")
    # While the library moves to a new version, nothing new is searchable until all of it is.
    jobs = INDEX.jobs().filter(photo__owner=owner) if owner and not is_moving() else INDEX.jobs()

    def ensure_worker() -> None:
        if not worker_is_running():
            worker.ensure_running()
        if worker.starts > MOST_WORKER_STARTS:
            raise CommandError("The photos are stored, but the worker keeps stopping; see above.")

    try:
        ensure_worker()
        yield
        resume_returned()
        if is_moving():
            catch_up()
        total = jobs.waiting().count()
        bar = progress.add_task("Indexing", total=total)
        while waiting := jobs.waiting().count():
            progress.update(bar, completed=total - waiting)
            ensure_worker()
            if outage := ModelStatus.objects.filter(state="unavailable", at__gte=started).first():
                raise CommandError(
                    f"The photos are stored, but not searchable yet. {outage.message}"
                )
            # Asking takes time from the worker, so it is done often only near the end.
            time.sleep(min(0.05 + waiting / (50 * settings.WORKER_THREADS), 1))
        progress.update(bar, completed=total)
        advance_move()
        if is_moving():
            raise CommandError(
                "The running worker has another TESSERA_FEATURES, or is another version of Tessera."
            )
    finally:
        worker.stop()
    for name, error in jobs.failed().values_list("photo__filename", "error"):
        progress.console.print(f"{name} could not be indexed: {error}", markup=False)
    if away := jobs.offline().count():
        progress.console.print(
            f"{away} photos are offline or missing. Search goes by their thumbnails for now, "
            "and they are indexed again when their files return."
        )
