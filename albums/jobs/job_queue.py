"""All background work. The database knows what is left to do; the broker only hurries it.

Only a window of each kind's jobs is with the broker at a time, so a huge import neither fills
its memory nor makes other work wait behind it.
"""

import logging
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal
from uuid import UUID

from celery import shared_task
from django.conf import settings
from django.db import close_old_connections, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError

from albums.media.types import FileProblem, Offline
from albums.models import Job
from albums.models.job import JobQuerySet

logger = logging.getLogger(__name__)
MAX_FAILURES = 3
MAX_INTERRUPTIONS = 5
MOST_IN_A_MESSAGE = 4
LOST_IN_BROKER = timedelta(seconds=90)
LOST_WITH_WORKER = timedelta(seconds=20)
UNEXPECTED = "An unexpected error; see the server's log."
KILLS_ITS_WORKER = (
    f"The worker stopped {MAX_INTERRUPTIONS} times while doing this. "
    "The server may be short of memory; see its log."
)

_kinds: dict[str, "JobKind"] = {}
_running_here: set[int] = set()
_UNSENT = {"sent_at": None, "running": False}


class NotYet(Exception):
    """The job lacks something that will come by itself, such as the model."""


class GiveUp(Exception):
    """Trying again cannot help until somebody acts. The message tells them what to do."""


@dataclass(frozen=True)
class JobKind:
    """Work on photos. `work` must be safe to repeat. Hours of it belong on the slow queue."""

    name: str
    work: Callable[[Any], None]
    window: int
    queue: Literal["quick", "index", "slow"] = "quick"

    def request(self, ids: Iterable[UUID]) -> None:
        """Record the work in the caller's transaction, and queue it on commit."""
        self._record([Job(kind=self.name, photo_id=photo_id) for photo_id in ids], "photo_id")

    def jobs(self) -> JobQuerySet:
        return Job.objects.filter(kind=self.name)

    def subject_of(self, job: Job) -> Any:
        return job.photo

    def title_of(self, job: Job) -> str | None:
        return self.subject_of(job).filename

    def send(self) -> None:
        room = self.window - self.jobs().filter(sent_at__isnull=False).count()
        if room < self._fewest_worth_sending():
            return
        # Newest first, so that a photo uploaded during a long import does not wait for its end.
        unsent = self.jobs().waiting().filter(sent_at=None).order_by("-id")
        ids = list(unsent.values_list("id", flat=True)[:room])
        if not ids:
            return
        Job.objects.filter(id__in=ids).update(sent_at=timezone.now())
        together = self._together(len(ids))
        try:
            for start in range(0, len(ids), together):
                run_job.apply_async(ids[start : start + together], queue=self.queue)
        except (OperationalError, OSError) as error:
            logger.warning("The broker is out of reach, so work waits in the database: %s", error)
            Job.objects.filter(id__in=ids, running=False).update(sent_at=None)

    def postpone(self, jobs: JobQuerySet) -> None:
        """They keep their place in the window, since the photos behind them would wait too."""
        jobs.update(running=False)

    def _record(self, jobs: list[Job], key: str) -> None:
        earlier = self.jobs().filter(**{f"{key}__in": [getattr(job, key) for job in jobs]})
        earlier.filter(running=False).delete()
        # A run that has begun may have seen an older state, so it must not tick off this request.
        Job.objects.bulk_create(
            {getattr(job, key): job for job in jobs}.values(),
            update_conflicts=True,
            unique_fields=[key, "kind"],
            update_fields=["requested"],
        )
        transaction.on_commit(self.send, robust=True)

    def _fewest_worth_sending(self) -> float:
        """Topping up in batches spares most jobs the queries."""
        return self.window / 2

    def _together(self, count: int) -> int:
        """Jobs in one message share their commits, but a few are better spread over threads."""
        return min(MOST_IN_A_MESSAGE, math.ceil(count / (2 * settings.WORKER_THREADS)))


@dataclass(frozen=True, kw_only=True)
class SubjectJobKind(JobKind):
    """Work on anything else that has a UUID and an owner. Each job travels alone.

    A job whose subject has left `subjects` is dropped. `title` names a subject to its owner.
    """

    subjects: Callable[[], QuerySet[Any]]
    title: Callable[[Any], str]

    def request(self, ids: Iterable[UUID]) -> None:
        owners = self.subjects().filter(id__in=list(ids)).values_list("id", "owner")
        jobs = [Job(kind=self.name, subject_id=id, owner_id=owner) for id, owner in owners]
        self._record(jobs, "subject_id")

    def request_missing(self, due: QuerySet[Any]) -> None:
        """For subjects that have no job. One that has failed stays so."""
        missing = due.exclude(id__in=self.jobs().values("subject_id"))
        if ids := list(missing.values_list("id", flat=True)):
            self.request(ids)

    def error_of(self, subject_id: UUID) -> str:
        """Why the work was given up. Empty if it was not."""
        job = self.jobs().failed().filter(subject_id=subject_id).first()
        return job.error if job else ""

    def note_progress(self, subject_id: UUID) -> None:
        """Long work that has saved a step is not what stopped its earlier workers."""
        self.jobs().filter(subject_id=subject_id).update(failures=0, interruptions=0)

    def subject_of(self, job: Job) -> Any:
        return self.subjects().filter(id=job.subject_id).first()

    def title_of(self, job: Job) -> str | None:
        subject = self.subject_of(job)
        return subject and self.title(subject)

    def postpone(self, jobs: JobQuerySet) -> None:
        jobs.update(**_UNSENT)

    def drop_orphans(self) -> None:
        orphans = self.jobs().failed().exclude(subject_id__in=self.subjects().values("id"))
        if orphans.exists():
            orphans.delete()

    def _fewest_worth_sending(self) -> float:
        return 1

    def _together(self, count: int) -> int:
        return 1


def register(*kinds: JobKind) -> None:
    _kinds.update({kind.name: kind for kind in kinds})


def kind_of(job: Job) -> JobKind:
    return _kinds[job.kind]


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
    if not (claimed := _claim(job_ids)):
        return None
    kind, ids = kind_of(claimed[0]), {job.id for job in claimed}
    _running_here.update(ids)
    try:
        done = [job.id for job in claimed if _attempt(kind, job)]
        deleted, _ = Job.objects.filter(id__in=done, requested=False).delete()
        if deleted < len(done):
            Job.objects.filter(id__in=done).update(**_UNSENT, failures=0, interruptions=0)
    except NotYet:
        kind.postpone(Job.objects.filter(id__in=ids, running=True))
        return None
    finally:
        _running_here.difference_update(ids)
    return kind


def _claim(job_ids: Iterable[int]) -> list[Job]:
    these, now = Job.objects.filter(id__in=job_ids), timezone.now()
    with transaction.atomic():
        # To wait for one of several rows could deadlock with an edit, which replaces them anyway.
        free = these.waiting().filter(running=False).select_for_update(skip_locked=True)
        claiming = Job.objects.filter(id__in=free.values("id"))
        if not claiming.update(running=True, requested=False, sent_at=now):
            return []
    return list(these.filter(running=True, sent_at=now).select_related("photo"))


def _attempt(kind: JobKind, job: Job) -> bool:
    """False if a failure was recorded."""
    try:
        if subject := kind.subject_of(job):
            kind.work(subject)
    except NotYet:
        raise
    except Exception as error:
        return not _record_failure(job, error)
    return True


def _record_failure(job: Job, error: Exception) -> bool:
    """Work whose subject was changed or deleted meanwhile has not failed."""
    unchanged = Job.objects.filter(id=job.id, requested=False)
    if isinstance(error, Offline) and job.photo_id:
        return bool(unchanged.update(**_UNSENT, error=str(error), offline=True))
    explained = isinstance(error, FileProblem | GiveUp)
    with transaction.atomic():
        if not unchanged.update(**_UNSENT, failures=F("failures") + 1):
            return False
        given_up = unchanged if explained else unchanged.filter(failures__gte=MAX_FAILURES)
        given_up.update(error=str(error) if explained else UNEXPECTED)
    subject = job.photo_id or job.subject_id
    logger.warning("%s of %s failed: %s", job.kind, subject, error, exc_info=not explained)
    return True


def sweep() -> None:
    """Vouch for the jobs that this process runs, and queue again whatever has been lost."""
    now = timezone.now()
    Job.objects.filter(id__in=list(_running_here), running=True).update(sent_at=now)
    known = Job.objects.filter(kind__in=_kinds)
    known.filter(running=False, sent_at__lt=now - LOST_IN_BROKER).update(sent_at=None)
    _take_back(known.filter(running=True, sent_at__lt=now - LOST_WITH_WORKER))
    for kind in _kinds.values():
        if isinstance(kind, SubjectJobKind):
            kind.drop_orphans()
        kind.send()


def _take_back(lost: JobQuerySet) -> None:
    """The jobs of a dead worker, any of which may have killed it.

    Those that it has happened to before return one a sweep, so the guilty one soon dies alone.
    """
    if not lost.exists():
        return
    lost.filter(interruptions__gte=MAX_INTERRUPTIONS - 1).update(**_UNSENT, error=KILLS_ITS_WORKER)
    suspect = lost.filter(interruptions__gt=0).order_by("sent_at", "id").values("id")[:1]
    for returning in (lost.filter(id__in=suspect), lost.filter(interruptions=0)):
        returning.update(**_UNSENT, interruptions=F("interruptions") + 1)


def hand_back_running() -> None:
    Job.objects.filter(id__in=list(_running_here)).update(**_UNSENT)


def resend_waiting() -> None:
    Job.objects.filter(running=False, sent_at__isnull=False).update(sent_at=None)


def retry(jobs: JobQuerySet) -> int:
    """Give failed and offline jobs another chance at the next sweep."""
    return jobs.exclude(error="").update(error="", offline=False, failures=0, interruptions=0)
