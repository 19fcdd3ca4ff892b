"""Seeing photos through to the index from a command, with or without a running server."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.utils import timezone
from rich.progress import Progress

from accounts.models import User
from albums.workers import worker_is_running
from indexing.models import ModelStatus
from indexing.pipeline import INDEX
from tessera.children import Child

MOST_WORKER_STARTS = 3


@contextmanager
def indexing_in_progress(owner: User | None, progress: Progress) -> Iterator[None]:
    """Keep a worker going during the block, then wait until the photos are searchable."""
    started, worker = timezone.now(), Child("worker")
    jobs = INDEX.jobs().filter(photo__owner=owner) if owner else INDEX.jobs()

    def ensure_worker() -> None:
        if not worker_is_running():
            worker.ensure_running()
        if worker.starts > MOST_WORKER_STARTS:
            raise CommandError("The photos are stored, but the worker keeps stopping; see above.")

    try:
        ensure_worker()
        yield
        total = jobs.waiting().count()
        bar = progress.add_task("Indexing", total=total)
        while waiting := jobs.waiting().count():
            progress.update(bar, completed=total - waiting)
            ensure_worker()
            if outage := ModelStatus.objects.filter(state="unavailable", at__gte=started).first():
                raise CommandError(
                    f"The photos are stored, but not searchable yet. {outage.message}"
                )
            time.sleep(0.1)
        progress.update(bar, completed=total)
    finally:
        worker.stop()
    for name, error in jobs.failed().values_list("photo__filename", "error"):
        progress.console.print(f"{name} is stored but not searchable: {error}", markup=False)
