"""Files that arrive over HTTP, whole or in resumable pieces."""

import shutil
from contextlib import nullcontext, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from filelock import FileLock
from rest_framework.exceptions import APIException, NotFound

from accounts.models import User
from albums import storage
from albums.importing import archives, batches
from albums.importing.entries import is_archive_name, new_entry, save_once, take_file
from albums.importing.ingest import Arrival, check_size
from albums.importing.models import Entry, Import, Upload
from albums.media.types import FileProblem, UnreadableMedia
from albums.photos.quota import check_quota

MAX_UNFINISHED = 100
EXPIRES_AFTER = timedelta(days=7)
NAMELESS = "photo"
_PIECE_BYTES = 2**20
_COMPARED_BYTES = 2**16


class WrongOffset(APIException):
    status_code = 409
    default_detail = "The upload is at another offset. Ask for it with HEAD."


class TooLarge(APIException):
    status_code = 413
    default_detail = "The upload is longer than its Upload-Length."


def receive_file(batch: Import, path: str, file: Path, modified: datetime | None) -> Entry:
    arrival = Arrival(storage.Incoming.at(file), path.rpartition("/")[2], modified)
    entry = take_file(batch, path, lambda: nullcontext(arrival))
    with transaction.atomic():
        entry = save_once(entry)
        batches.reopen(batch)
    return entry


def unfinished(owner: User) -> QuerySet[Upload]:
    return Upload.objects.filter(owner=owner, complete=False).order_by("touched_at")


def offset_of(upload: Upload) -> int:
    if upload.complete:
        return upload.size
    try:
        return storage.upload_path(upload.id).stat().st_size
    except FileNotFoundError as error:
        raise NotFound from error


def begin(owner: User, path: str, size: int, modified: datetime | None) -> Upload:
    """Refuses before the first byte what would be refused after the last."""
    stamp = modified.isoformat(timespec="seconds") if modified else ""
    upload = Upload(owner=owner, path=path, size=size, modified=stamp)
    with storage.lock("uploads"):
        pending = Upload.objects.filter(owner=owner, entry=None)
        try:
            _check_room(upload, pending)
        except (TooLarge, UnreadableMedia):
            # A client that lost track of its upload begins anew, and must not be in its own way.
            attempts = _other_attempts(upload)
            _check_room(upload, pending.exclude(id__in=attempts))
            for attempt in attempts:
                discard(attempt)
        storage.upload_path(upload.id).touch()
        upload.save()
    return upload


def _check_room(upload: Upload, pending: QuerySet[Upload]) -> None:
    try:
        (archives.check_archive_size if is_archive_name(upload.path) else check_size)(upload.size)
        check_quota(upload.owner, upload.size + sum(pending.values_list("size", flat=True)))
    except FileProblem as error:
        raise TooLarge(str(error)) from error
    if pending.filter(complete=False).count() >= MAX_UNFINISHED:
        raise UnreadableMedia(
            f"You have {MAX_UNFINISHED} unfinished uploads. Finish or discard some first."
        )
    if upload.size > shutil.disk_usage(settings.DATA_DIR).free:
        raise TooLarge("The file does not fit on the server's disk. Free some space and retry.")


def _other_attempts(upload: Upload) -> QuerySet[Upload]:
    """Unfinished uploads of a file with the same name, size and time."""
    alike = {"path": upload.path, "size": upload.size, "modified": upload.modified}
    return unfinished(upload.owner).filter(**alike).exclude(id=upload.id).exclude(path=NAMELESS)


def _discard_abandoned_attempts(finished: Upload, start: bytes) -> None:
    """Those that began with the same bytes, and were silent while the last piece arrived."""
    for attempt in _other_attempts(finished).filter(touched_at__lt=finished.touched_at):
        path = storage.upload_path(attempt.id)
        with suppress(FileNotFoundError):
            is_silent = path.stat().st_mtime < finished.touched_at.timestamp()
            if is_silent and start.startswith(_start_of(path)):
                discard(attempt)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_COMPARED_BYTES)


def _lock(upload: Upload) -> FileLock:
    return storage.lock(f"upload-{upload.id.hex[:2]}")


def append(upload: Upload, offset: int, body: IO[bytes] | None) -> int:
    """Returns the new offset. What arrived before a connection broke is kept.

    The lock is taken for each piece, so a connection that hangs never bars its successor.
    """
    path = storage.upload_path(upload.id)
    if offset != offset_of(upload):
        raise WrongOffset
    Upload.objects.filter(id=upload.id).update(touched_at=timezone.now())
    while body and (piece := body.read(_PIECE_BYTES)):
        if offset + len(piece) > upload.size:
            raise TooLarge
        with _lock(upload):
            if offset != offset_of(upload):
                raise WrongOffset
            with path.open("ab") as file:
                offset += file.write(piece)
    with suppress(FileNotFoundError):
        storage.sync(path)
    return offset


def conclude(upload: Upload, batch: Import | None) -> Upload:
    """Take in an upload that has all its bytes. Safe to repeat."""
    with _lock(upload):
        upload = get_object_or_404(Upload, id=upload.id)
        if upload.complete or offset_of(upload) < upload.size:
            return upload
        path = storage.upload_path(upload.id)
        start = _start_of(path)
        upload.batch = batch or Import.objects.create(owner=upload.owner, name=upload.path)
        if is_archive_name(upload.path):
            upload.entry = _refusal_of_archive(upload.batch, upload)
            batches.reopen(upload.batch)
        else:
            modified = datetime.fromisoformat(upload.modified) if upload.modified else None
            upload.entry = receive_file(upload.batch, upload.path, path, modified)
        upload.complete = True
        upload.save()
        if upload.entry:
            path.unlink(missing_ok=True)
    _discard_abandoned_attempts(upload, start)
    if batch is None:
        batches.close(upload.batch)
    return upload


def _refusal_of_archive(batch: Import, upload: Upload) -> Entry | None:
    try:
        archives.count_files(storage.upload_path(upload.id))
    except UnreadableMedia as error:
        entry = new_entry(batch, upload.path, Entry.State.FAILED, str(error))
        entry.save()
        return entry
    return None


def discard(upload: Upload) -> None:
    with _lock(upload):
        storage.upload_path(upload.id).unlink(missing_ok=True)
        upload.delete()


def expire_uploads(**_: Any) -> None:
    limit = timezone.now() - EXPIRES_AFTER
    old = Upload.objects.filter(touched_at__lt=limit)
    for upload in old.exclude(batch__state=Import.State.WORKING):
        discard(upload)
    # A deleted user's uploads have no rows.
    storage.remove_uploads_except(set(Upload.objects.values_list("id", flat=True)))
