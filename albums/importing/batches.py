"""An import's life: open while files come, then worked off, then a report."""

import logging
import threading
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from celery import shared_task
from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import Count
from django.utils import timezone
from filelock import FileLock, Timeout
from kombu.exceptions import OperationalError

from albums import storage
from albums.importing import archives, matching
from albums.importing.entries import DISK_FULL, recorded
from albums.importing.models import Entry, Import, Upload
from albums.media.types import UnreadableMedia

logger = logging.getLogger(__name__)
State = Import.State
ABANDONED_AFTER = timedelta(minutes=30)
REPORTS_KEPT_FOR = timedelta(days=90)
SIDECARS_WITHOUT_WORKER = 50
CUT_OFF = (
    "This was cut off before every file had arrived. Add the same files again: "
    "those that are here already are not added twice."
)
COUNTED = ("added", "already_there", "skipped", "failed")


def counts(imports: list[Import]) -> dict[UUID, dict[str, int]]:
    found = {batch.id: dict.fromkeys(COUNTED, 0) for batch in imports}
    entries = Entry.objects.filter(batch__in=imports, state__in=COUNTED)
    for batch_id, state, count in entries.values_list("batch", "state").annotate(Count("id")):
        found[batch_id][state] = count
    return found


def reopen(batch: Import) -> None:
    Import.objects.filter(id=batch.id).update(state=State.OPEN, touched_at=timezone.now())


def close(batch: Import, cut_off: bool = False) -> None:
    """No more files will come. A little work is done at once, and more in the worker."""
    now, error = timezone.now(), CUT_OFF if cut_off else ""
    Import.objects.filter(id=batch.id).update(state=State.WORKING, error=error, touched_at=now)
    sidecars = batch.entries.filter(state=Entry.State.SIDECAR, content__isnull=False)
    if not _archives(batch) and sidecars.count() <= SIDECARS_WITHOUT_WORKER:
        work_off(batch.id)
    else:
        _send_to_worker(batch.id)


def _send_to_worker(batch_id: UUID) -> None:
    # If the broker is out of reach, the hourly round finds the import.
    with suppress(OperationalError, OSError):
        start_work.delay(str(batch_id))


def _archives(batch: Import) -> list[Upload]:
    return list(batch.uploads.filter(complete=True, entry=None).order_by("path"))


@shared_task(name="tessera.work_off_import")
def start_work(batch_id: str) -> None:
    """A Takeout takes hours, for which it must not hold one of the queues' threads."""

    def work() -> None:
        try:
            work_off(UUID(batch_id))
        finally:
            connection.close()

    threading.Thread(target=work, daemon=True).start()


def import_lock(batch_id: UUID) -> FileLock:
    return storage.lock(f"import-{batch_id.hex}")


def work_off(batch_id: UUID) -> None:
    """Safe to repeat, and carries on where an earlier attempt was cut short."""
    due = Import.objects.filter(id=batch_id, state=State.WORKING).select_related("owner")
    with suppress(Timeout):
        while due.exists():
            with import_lock(batch_id).acquire(blocking=False):
                if batch := due.first():
                    _finish(batch)


def _finish(batch: Import) -> None:
    this = Import.objects.filter(id=batch.id)
    try:
        for upload in _archives(batch):
            for _ in recorded(batch, _unpack(batch, upload)):
                pass
            storage.upload_path(upload.id).unlink(missing_ok=True)
            upload.delete()
        # Files that arrive from here on move the time, and so get another round.
        untouched = this.filter(touched_at=this.get().touched_at)
        if not _archives(batch):
            matching.settle(this.select_related("owner").get())
            untouched.filter(state=State.WORKING).update(state=State.DONE, files_left=0)
    except Exception as error:
        this.update(state=State.STOPPED, error=_explain(error))


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno in DISK_FULL:
        return "The server's disk is full. Free some space and try again."
    if isinstance(error, ValidationError):
        return " ".join(error.messages)
    logger.error("An import stopped", exc_info=error)
    return "An unexpected error; see the server's log."


def _unpack(batch: Import, upload: Upload) -> Iterator[Entry]:
    inside = batch.entries.filter(folder__startswith=upload.path).only("folder", "name", "batch")
    done = {entry.path for entry in inside}
    left = -len(done)
    for waiting in _archives(batch):
        with suppress(UnreadableMedia, OSError):
            left += archives.count_files(storage.upload_path(waiting.id))
    path = storage.upload_path(upload.id)
    for taken, entry in enumerate(archives.take_archive(batch, path, upload.path, done)):
        if taken % 20 == 0:
            Import.objects.filter(id=batch.id).update(files_left=max(left - taken, 0))
        yield entry


def resume_imports(**_: Any) -> None:
    for batch_id in Import.objects.filter(state=State.WORKING).values_list("id", flat=True):
        _send_to_worker(batch_id)


def tend_imports(**_: Any) -> None:
    """Finish what a closed tab left open, and drop old reports."""
    now = timezone.now()
    abandoned = Import.objects.filter(state=State.OPEN, touched_at__lt=now - ABANDONED_AFTER)
    abandoned.update(state=State.WORKING, error=CUT_OFF)
    resume_imports()
    for batch in Import.objects.filter(touched_at__lt=now - REPORTS_KEPT_FOR):
        batch.delete()
