"""Background work on photos. The database knows what is left to do; the broker only hurries it.

Only a window of each kind's jobs is with the broker at a time, so a huge import neither fills
its memory nor makes other work wait behind it.
"""

import logging
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal
from uuid import UUID

from celery import shared_task
from django.conf import settings
from django.db import close_old_connections, transaction
from django.db.models import Q
from django.utils import timezone
from kombu.exceptions import OperationalError

from albums.media.types import FileProblem
from albums.models import Job, Photo
from albums.models.job import JobQuerySet

logger = logging.getLogger(__name__)
MAX_FAILURES = 3
MOST_IN_A_MESSAGE = 4
LOST_IN_BROKER = timedelta(seconds=90)
LOST_WITH_WORKER = timedelta(seconds=20)

_kinds: dict[str, "JobKind"] = {}
_running_here: set[int] = set()


class NotYet(Exception):
    """The job lacks something that will come by itself, such as the model."""


@dataclass(frozen=True)
class JobKind:
    """`work` must be safe to repeat."""

    name: str
    work: Callable[[Photo], None]
    window: int
    queue: Literal["quick", "index", "slow"] = "quick"

    def __post_init__(self) -> None:
        _kinds[self.name] = self

    def request(self, photo_ids: Iterable[UUID]) -> None:
        """Record the work in the caller's transaction, and queue it on commit."""
        jobs = [Job(kind=self.name, photo_id=photo_id) for photo_id in photo_ids]
        # A run that has begun may have seen an older photo, so it must not tick off this request.
        self.jobs().filter(photo_id__in=[job.photo_id for job in jobs]).delete()
        Job.objects.bulk_create(jobs, ignore_conflicts=True)
        transaction.on_commit(self.send, robust=True)

    def jobs(self) -> JobQuerySet:
        return Job.objects.filter(kind=self.name)

    def send(self) -> None:
        room = self.window - self.jobs().filter(sent_at__isnull=False).count()
        if room < self.window / 2:
            return  # Topping up in batches spares most jobs these queries.
        # Newest first, so that a photo uploaded during a long import does not wait for its end.
        unsent = self.jobs().waiting().filter(sent_at=None).order_by("-id")
        ids = list(unsent.values_list("id", flat=True)[:room])
        if not ids:
            return
        Job.objects.filter(id__in=ids).update(sent_at=timezone.now())
        # Jobs in one message share their commits, but a few jobs are better spread over threads.
        together = min(MOST_IN_A_MESSAGE, math.ceil(len(ids) / (2 * settings.WORKER_THREADS)))
        try:
            for start in range(0, len(ids), together):
                run_job.apply_async(ids[start : start + together], queue=self.queue)
        except (OperationalError, OSError) as error:
            logger.warning("The broker is out of reach, so work waits in the database: %s", error)
            Job.objects.filter(id__in=ids, running=False).update(sent_at=None)


@shared_task(name="tessera.run_job")
def run_job(*job_ids: int) -> None:
    try:
        if kind := run(*job_ids):
            kind.send()
    finally:
        close_old_connections()


def run(*job_ids: int) -> JobKind | None:
    """Do those of one kind's jobs that are not done or being done.

    Returns their kind if that has room for more.
    """
    these, now = Job.objects.filter(id__in=job_ids), timezone.now()
    with transaction.atomic():
        # To wait for one of several rows could deadlock with an edit, which replaces them anyway.
        free = these.waiting().filter(running=False).select_for_update(skip_locked=True)
        if not Job.objects.filter(id__in=free.values("id")).update(running=True, sent_at=now):
            return None
    claimed = list(these.filter(running=True, sent_at=now).select_related("photo"))
    ids = {job.id for job in claimed}
    _running_here.update(ids)
    try:
        done = [job.id for job in claimed if _attempt(job)]
        Job.objects.filter(id__in=done).delete()
    except NotYet:
        Job.objects.filter(id__in=ids).update(running=False)
        return None
    finally:
        _running_here.difference_update(ids)
    return _kinds[claimed[0].kind] if claimed else None


def _attempt(job: Job) -> bool:
    try:
        _kinds[job.kind].work(job.photo)
    except NotYet:
        raise
    except Exception as error:
        explained = isinstance(error, FileProblem)
        reason = str(error) if explained else "An unexpected error; see the server's log."
        given_up = explained or job.failures + 1 >= MAX_FAILURES
        # A job that is gone has had its photo changed or deleted meanwhile, which is no failure.
        if Job.objects.filter(id=job.id).update(
            running=False, sent_at=None, failures=job.failures + 1, error=reason if given_up else ""
        ):
            logger.warning(
                "%s of %s failed: %s", job.kind, job.photo_id, error, exc_info=not explained
            )
        return False
    return True


def sweep() -> None:
    """Vouch for the jobs that this process runs, and queue again whatever has been lost."""
    now = timezone.now()
    Job.objects.filter(id__in=list(_running_here), running=True).update(sent_at=now)
    lost = Q(sent_at__lt=now - LOST_IN_BROKER) | Q(running=True, sent_at__lt=now - LOST_WITH_WORKER)
    Job.objects.filter(lost, kind__in=_kinds).update(sent_at=None, running=False)
    for kind in _kinds.values():
        kind.send()


def hand_back_running() -> None:
    Job.objects.filter(id__in=list(_running_here)).update(sent_at=None, running=False)


def resend_waiting() -> None:
    Job.objects.filter(running=False, sent_at__isnull=False).update(sent_at=None)


def retry(jobs: JobQuerySet) -> int:
    """Give failed jobs another chance at the next sweep."""
    return jobs.failed().update(error="", failures=0)
