"""An import's life: open while files come, then worked off, then a report."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from filelock import FileLock, Timeout

from albums import storage
from albums.importing import archives, matching, privacy
from albums.importing.entries import DISK_FULL, recorded
from albums.importing.models import Entry, Import, Note, Upload
from albums.jobs.job_queue import GiveUp, NotYet, SubjectJobKind
from albums.media.types import UnreadableMedia

State = Import.State
ABANDONED_AFTER = timedelta(minutes=30)
REPORTS_KEPT_FOR = timedelta(days=90)
SIDECARS_WITHOUT_WORKER = 50
CUT_OFF = (
    "This was cut off before every file had arrived. Add the same files again: "
    "those that are here already are not added twice."
)


def reopen(batch: Import) -> None:
    Import.objects.filter(id=batch.id).update(state=State.OPEN, touched_at=timezone.now())


def close(batch: Import, cut_off: bool = False) -> None:
    """No more files will come. A little work is done at once, and more in the worker."""
    now, error = timezone.now(), CUT_OFF if cut_off else ""
    with transaction.atomic():
        Import.objects.filter(id=batch.id).update(state=State.WORKING, error=error, touched_at=now)
        FINISH_IMPORT.jobs().failed().filter(subject_id=batch.id).delete()
    sidecars = batch.entries.filter(state=Entry.State.SIDECAR, content__isnull=False)
    rows = Note.objects.filter(entry__batch=batch).exclude(row="")
    if not _archives(batch) and sidecars.count() + rows.count() <= SIDECARS_WITHOUT_WORKER:
        # What fails here is left to the worker, which reports it.
        with suppress(NotYet, GiveUp):
            work_off(batch)
    FINISH_IMPORT.request([batch.id])


def stops(imports: list[Import]) -> dict[UUID | None, dict[str, str]]:
    """The state and error of those whose job was given up, until it is tried again."""
    due = [batch.id for batch in imports if batch.state == State.WORKING]
    failed = FINISH_IMPORT.jobs().failed().filter(subject_id__in=due)
    return {job.subject_id: {"state": State.STOPPED, "error": job.error} for job in failed}


def _archives(batch: Import) -> list[Upload]:
    return list(batch.uploads.filter(complete=True, entry=None).order_by("path"))


def import_lock(batch_id: UUID) -> FileLock:
    return storage.lock(f"import-{batch_id.hex}")


def _due() -> QuerySet[Import]:
    return Import.objects.filter(state=State.WORKING).select_related("owner")


def work_off(batch: Import) -> None:
    """Safe to repeat, and carries on where an earlier attempt was cut short."""
    try:
        with import_lock(batch.id).acquire(blocking=False):
            while due := _due().filter(id=batch.id).first():
                _finish(due)
    except Timeout as error:
        raise NotYet from error
    except ValidationError as error:
        raise GiveUp(" ".join(error.messages)) from error
    except OSError as error:
        if error.errno not in DISK_FULL:
            raise
        raise GiveUp("The server's disk is full. Free some space and try again.") from error


FINISH_IMPORT = SubjectJobKind(
    "import", work_off, window=4, queue="slow", subjects=_due, title=lambda batch: batch.name
)


def _finish(batch: Import) -> None:
    if uploads := _archives(batch):
        _unpack(batch, uploads)
        return
    matching.settle(batch)
    # Files that have arrived meanwhile have moved the time, and so get another round.
    untouched = _due().filter(id=batch.id, touched_at=batch.touched_at)
    with transaction.atomic():
        if untouched.update(state=State.DONE, files_left=0):
            privacy.end_holds(batch, cut_off=bool(batch.error))


def _unpack(batch: Import, uploads: list[Upload]) -> None:
    done: set[str] = set()
    left = 0
    for upload in uploads:
        inside = batch.entries.filter(folder__startswith=upload.path)
        done.update(entry.path for entry in inside.only("folder", "name", "batch"))
        with suppress(UnreadableMedia, OSError):
            left += archives.count_files(storage.upload_path(upload.id))
    left -= len(done)

    def record(upload: Upload, take: Callable[..., Iterator[Entry]]) -> None:
        nonlocal left
        for entry in recorded(
            batch, take(batch, storage.upload_path(upload.id), upload.path, done)
        ):
            left -= 1
            if left % 20 == 0:
                Import.objects.filter(id=batch.id).update(files_left=max(left, 0))
                if entry.id:
                    FINISH_IMPORT.note_progress(batch.id)

    Import.objects.filter(id=batch.id).update(files_left=max(left, 0))
    for upload in uploads:
        record(upload, archives.take_sidecars)
    for upload in uploads:
        record(upload, archives.take_media)
        path = storage.upload_path(upload.id)
        upload.delete()
        path.unlink(missing_ok=True)


def resume_imports(**_: Any) -> None:
    FINISH_IMPORT.request_missing(_due())


def tend_imports(**_: Any) -> None:
    """Finish what a closed tab left open, and drop old reports."""
    now = timezone.now()
    abandoned = Import.objects.filter(state=State.OPEN, touched_at__lt=now - ABANDONED_AFTER)
    abandoned.update(state=State.WORKING, error=CUT_OFF)
    for batch in Import.objects.filter(touched_at__lt=now - REPORTS_KEPT_FOR):
        batch.delete()
