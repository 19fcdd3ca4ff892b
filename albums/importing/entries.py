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
from django.db import close_old_connections, transaction
from django.utils import timezone

from albums.importing import notes
from albums.importing.ingest import Arrival, clean_filename, storable, take_in
from albums.importing.models import Entry, Import, Note
from albums.importing.privacy import EntryReception
from albums.media.icloud import read_photo_details
from albums.media.sidecar_names import is_json, is_table
from albums.media.sidecar_privacy import MANIFEST_FORMAT
from albums.media.sidecars import (
    MAX_SIDECAR_BYTES,
    is_sidecar_name,
    read_sidecar,
    read_takeout_album,
)
from albums.media.types import EMPTY, NOT_MEDIA, FileProblem, UnreadableMedia
from albums.signals import manifest_found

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
    name, tail = clean_filename(name), tail_of(folder)
    return Entry(batch=batch, folder=folder, name=name, tail=tail, state=state, reason=reason)


def tail_of(folder: str) -> str:
    return "/".join(folder.split("/")[-2:])[-500:]


def is_archive_name(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_media_name(name: str) -> bool:
    """Decides only whether an unreadable file is a failure, or simply something else."""
    mime = mimetypes.guess_type(name.rpartition("/")[2])[0] or ""
    return mime.startswith(("image/", "video/")) or name.lower().endswith(_MEDIA_ENDINGS)


def import_order(path: str) -> tuple[str, bool, str]:
    """In each folder a Live Photo's clip comes after its still."""
    folder, _, name = path.rpartition("/")
    return folder, name.lower().endswith(_CLIP_ENDINGS), name


def take_file(
    batch: Import,
    path: str,
    fetch: Callable[[], AbstractContextManager[Arrival]],
    sidecars_read: bool = False,
) -> Entry:
    """Only a full disk raises, since no later file would fare better.

    `sidecars_read` promises that the import's sidecars are all saved before its first photo comes.
    An entry that changed the library is saved with that change. The caller saves the others.
    """
    entry = new_entry(batch, path)
    try:
        with fetch() as arrival:
            if is_sidecar_name(entry.name):
                _hold_sidecar(entry, arrival)
            else:
                reception = EntryReception(entry, notes.word_on(entry), sidecars_read)
                take_in(batch.owner, arrival, reception)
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
    if entry.state == State.FAILED and (is_table(entry.name) or is_json(entry.name)):
        notes.note_lost_sidecar(entry)
    return entry


def _hold_sidecar(entry: Entry, arrival: Arrival) -> None:
    with arrival.incoming.path.open("rb") as file:
        content = file.read(MAX_SIDECAR_BYTES + 1)
    if len(content) > MAX_SIDECAR_BYTES:
        raise UnreadableMedia(f"The sidecar is larger than {MAX_SIDECAR_BYTES // 2**20} MB.")
    if is_table(entry.name):
        rows = read_photo_details(content)
        if rows is None:
            raise UnreadableMedia(NOT_SIDECAR)
        notes.note_rows(entry, rows)
        entry.state = State.SIDECAR
    elif is_json(entry.name) and MANIFEST_FORMAT.encode() in content:
        manifest_found.send(Import, owner=entry.batch.owner, content=content)
        entry.state = State.SIDECAR
    elif metadata := read_sidecar(content):
        notes.note_sidecar(entry, content, metadata)
        entry.state, entry.content = State.SIDECAR, content
    elif read_takeout_album(content):
        entry.state, entry.content = State.ALBUM, content
    elif is_json(entry.name) and b'"photoTakenTime"' in content:
        raise UnreadableMedia("The sidecar is cut off, or is not valid JSON. Download it again.")
    else:
        raise UnreadableMedia(NOT_SIDECAR)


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


@transaction.atomic
def _save(entries: list[Entry]) -> None:
    Entry.objects.bulk_create(entries)
    Note.objects.bulk_create(note for entry in entries for note in entry.unsaved_notes)


def save_once(entry: Entry) -> Entry:
    """A file that is sent again, as when its answer was lost, keeps its first entry."""
    if entry.id:
        return entry
    same = entry.batch.entries.filter(name=entry.name, folder=entry.folder, photo=entry.photo_id)
    if not entry.photo_id:
        same = same.filter(state=entry.state, reason=entry.reason, content=entry.content)
    # Sidecars are in no count, and two tables of one name may differ.
    if entry.state != State.SIDECAR and (first := same.order_by("id").first()):
        return first
    _save([entry])
    return entry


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
        _save(unsaved)
        Import.objects.filter(id=batch.id).update(touched_at=timezone.now())
        unsaved.clear()

    try:
        for entry in entries:
            if entry.id is None:
                unsaved.append(entry)
            if len(unsaved) >= 2000 or time.monotonic() - saved_at > 1:
                save()
                saved_at = time.monotonic()
            yield entry
    finally:
        save()
