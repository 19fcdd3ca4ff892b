"""Taking one file into an import, whatever it is, and saying what became of it."""

import errno
import mimetypes
import time
import unicodedata
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import TypeVar

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone

from albums.importing.ingest import Arrival, clean_filename, storable, take_in
from albums.importing.models import Entry, Import
from albums.media.sidecars import (
    MAX_SIDECAR_BYTES,
    is_sidecar_name,
    read_sidecar,
    read_takeout_album,
)
from albums.media.types import EMPTY, NOT_MEDIA, FileProblem, UnreadableMedia

Item = TypeVar("Item")
State = Entry.State
DISK_FULL = (errno.ENOSPC, errno.EDQUOT)
NOT_SIDECAR = "The file is not a sidecar that Tessera reads."
_MEDIA_ENDINGS = (
    ".heic", ".heif", ".avif", ".webp", ".mpo", ".dng", ".cr2", ".cr3", ".nef", ".arw", ".orf",
    ".rw2", ".raf", ".pef", ".mts", ".m2ts", ".mkv", ".m4v", ".3gp", ".wmv",
)  # fmt: skip
_CLIP_ENDINGS = (".mov", ".mp4")


def new_entry(batch: Import, path: str, state: str = "", reason: str = "") -> Entry:
    folder, _, name = path.rpartition("/")
    folder = unicodedata.normalize("NFC", storable(folder))
    tail = "/".join(folder.split("/")[-2:])[-500:]
    name = clean_filename(name)
    return Entry(batch=batch, folder=folder, name=name, tail=tail, state=state, reason=reason)


def is_archive_name(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_media_name(name: str) -> bool:
    """Decides only whether an unreadable file is a failure, or simply something else."""
    mime = mimetypes.guess_type(name.rpartition("/")[2])[0] or ""
    return mime.startswith(("image/", "video/")) or name.lower().endswith(_MEDIA_ENDINGS)


def import_order(path: str) -> tuple[str, bool, bool, str]:
    """In each folder sidecars come first, and a Live Photo's clip comes after its still."""
    folder, _, name = path.rpartition("/")
    return folder, not is_sidecar_name(name), name.lower().endswith(_CLIP_ENDINGS), name


def take_file(
    batch: Import, path: str, fetch: Callable[[], AbstractContextManager[Arrival]]
) -> Entry:
    """The entry is not saved. Only a full disk raises, since no later file would fare better."""
    entry = new_entry(batch, path)
    try:
        with fetch() as arrival:
            if is_sidecar_name(entry.name):
                _hold_sidecar(entry, arrival)
            else:
                entry.photo, new, restored = take_in(batch.owner, arrival)
                entry.state, entry.fresh = State.ADDED if new else State.KNOWN, new or restored
    except FileProblem as error:
        entry.state, entry.reason = State.FAILED, str(error)
        if entry.reason in (NOT_MEDIA, EMPTY, NOT_SIDECAR) and not is_media_name(entry.name):
            entry.state = State.SKIPPED
        if entry.name.lower().endswith((".tgz", ".tar", ".tar.gz", ".7z", ".rar", ".zip")):
            entry.reason = "This archive is not opened. Unpack it, and import its folder."
    except OSError as error:
        if error.errno in DISK_FULL:
            raise
        entry.state, entry.reason = State.FAILED, f"{error.strerror}."
    return entry


def _hold_sidecar(entry: Entry, arrival: Arrival) -> None:
    with arrival.incoming.path.open("rb") as file:
        content = file.read(MAX_SIDECAR_BYTES + 1)
    if len(content) > MAX_SIDECAR_BYTES:
        raise UnreadableMedia(f"The sidecar is larger than {MAX_SIDECAR_BYTES // 2**20} MB.")
    if read_sidecar(content):
        entry.state = State.SIDECAR
    elif read_takeout_album(content):
        entry.state = State.ALBUM
    else:
        raise UnreadableMedia(NOT_SIDECAR)
    entry.content = content


def in_parallel(take: Callable[[Item], Entry], items: Iterable[Item]) -> Iterator[Entry]:
    """In order. Some threads copy and commit while the others wait for a decoder."""
    if settings.WORKER_THREADS == 1:
        yield from map(take, items)
        return

    def take_and_tidy(item: Item) -> Entry:
        try:
            return take(item)
        finally:
            close_old_connections()

    threads = ThreadPoolExecutor(2 * settings.WORKER_THREADS)
    ahead: deque[Future[Entry]] = deque()
    try:
        for item in items:
            ahead.append(threads.submit(take_and_tidy, item))
            if len(ahead) > 16 * settings.WORKER_THREADS:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        threads.shutdown(cancel_futures=True)


def recorded(batch: Import, entries: Iterable[Entry]) -> Generator[Entry, None, None]:
    """Saves entries about once a second, which spares each file a commit of its own."""
    unsaved: list[Entry] = []
    saved_at = time.monotonic()

    def save() -> None:
        # A photo may have been deleted meanwhile.
        ids = [entry.photo_id for entry in unsaved if entry.photo_id]
        living = set(batch.owner.photos.filter(id__in=ids).values_list("id", flat=True))
        for entry in unsaved:
            if entry.photo_id not in living:
                entry.photo = None
        Entry.objects.bulk_create(unsaved)
        Import.objects.filter(id=batch.id).update(touched_at=timezone.now())
        unsaved.clear()

    try:
        for entry in entries:
            unsaved.append(entry)
            if len(unsaved) >= 2000 or time.monotonic() - saved_at > 1:
                save()
                saved_at = time.monotonic()
            yield entry
    finally:
        save()
