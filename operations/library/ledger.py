"""A list beside `originals/` of each file's owner and name, for when the database is lost.

It is JSON, a line for each file. A later line about a file replaces an earlier one, and a line
with only `deleted` says that the photo of that id was deleted for good. The first line, with only
`since`, is the Unix time at which the list was begun.
"""

import json
import math
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from albums import storage
from albums.models import Held, MediaFile, Photo, Unapproved


@dataclass(frozen=True, slots=True)
class Line:
    sha256: str
    name: str
    role: str
    source_path: str
    photo: str
    owner: str
    owner_is_admin: bool
    # For a file that holds no date of its own.
    timeline_at: str
    # Hidden, in the trash, a guest's and not approved, or waiting for its sidecar.
    private: bool

    @property
    def file(self) -> Path:
        kept = storage.original_path(self.sha256)
        return Path(self.source_path) if self.source_path and not kept.exists() else kept


@dataclass
class Contents:
    # The files of the photos that are left, the latest last.
    lines: list[Line] = field(default_factory=list)
    deleted_photos: set[str] = field(default_factory=set)
    # The hashes of their files, which a crash may have kept from being removed.
    discarded: set[str] = field(default_factory=set)
    # A file that was stored later than this, and has no line, was never acknowledged.
    since: float = math.inf


def path() -> Path:
    return settings.DATA_DIR / "originals.jsonl"


def _lines_about(files: QuerySet[MediaFile]) -> Iterator[Line]:
    # Looked up by key. With the conditions of `visibility`, PostgreSQL reads every mark each time.
    held = Exists(Held.objects.filter(photo=OuterRef("photo")))
    unapproved = Exists(Unapproved.objects.filter(photo=OuterRef("photo")))
    put_away = Q(photo__hidden=True) | Q(photo__trashed_at__isnull=False) | held | unapproved
    owner = ("photo__owner__username", "photo__owner__is_admin")
    columns = ("sha256", "name", "role", "source_path", "photo", *owner, "photo__timeline_at")
    rows = files.annotate(private=put_away).values_list(*columns, "private")
    for sha256, name, role, source, photo, user, is_admin, at, private in rows.iterator():
        yield Line(sha256, name, role, source, str(photo), user, is_admin, at.isoformat(), private)


def _encoded(entry: dict[str, Any]) -> bytes:
    # The break comes first, so that a line that a crash cut short does not spoil the next.
    return b"\n" + json.dumps(entry).encode()


def _append(*entries: dict[str, Any]) -> int:
    """Returns the ledger's size."""
    with storage.lock("ledger"), path().open("ab") as file:
        if not file.tell():
            file.write(_encoded({"since": time.time()}))
        file.writelines(map(_encoded, entries))
        return file.tell()


def note_file(instance: MediaFile, using: str, **_: Any) -> None:
    """The line is on the disk before the file's upload is acknowledged."""

    def write() -> None:
        for line in _lines_about(MediaFile.objects.filter(id=instance.id)):
            _append(asdict(line))
            # A file that stays in the user's folder keeps its name there.
            if not line.source_path:
                storage.sync(path())

    if using == DEFAULT_DB_ALIAS:
        transaction.on_commit(write, robust=True)


def note_deletion(instance: Photo, using: str, **_: Any) -> None:
    """Before the commit, so that no crash leaves a deleted photo here for recovery to revive."""
    entry = {"deleted": str(instance.id)}

    def write() -> None:
        # A full disk must not stop a deletion.
        with suppress(OSError):
            _append(entry)

    if using == DEFAULT_DB_ALIAS:
        write()
        # A rewrite that still saw the photo drops the first note.
        transaction.on_commit(write)


def _entries() -> Iterator[Line | str | float]:
    """Lines about files, ids of deleted photos, and `since`. A damaged line costs only itself."""
    with suppress(FileNotFoundError), path().open("rb") as file:
        for text in file:
            with suppress(ValueError, TypeError, AttributeError):
                entry = json.loads(text)
                yield entry.get("deleted") or entry.get("since") or Line(**entry)


def has_heard_of_photos() -> bool:
    return any(isinstance(entry, Line | str) for entry in _entries())


def read() -> Contents:
    found = Contents()
    lines: dict[tuple[str, str], Line] = {}
    for entry in _entries():
        if isinstance(entry, Line):
            lines.pop((entry.photo, entry.sha256), None)
            lines[entry.photo, entry.sha256] = entry
            found.deleted_photos.discard(entry.photo)
        elif isinstance(entry, str):
            found.deleted_photos.add(entry)
        else:
            found.since = entry
    # A file that was edited in the user's folder has taken the place of the one before.
    latest = {(line.photo, line.source_path or line.sha256): line for line in lines.values()}
    for line in latest.values():
        if line.photo in found.deleted_photos:
            found.discarded.add(line.sha256)
        else:
            found.lines.append(line)
    return found


def rewrite() -> None:
    """Bring every line up to date. One about a stored file that the database lacks is kept."""
    with storage.lock("ledger-rewrite"), storage.scratch_path() as scratch:
        read_up_to = _append()
        with scratch.open("wb") as new:
            new.writelines(map(_encoded, _entries_afresh()))
        with storage.lock("ledger"):
            with path().open("rb") as old, scratch.open("ab") as new:
                old.seek(read_up_to)
                shutil.copyfileobj(old, new)
            storage.sync(scratch)
            scratch.replace(path())
        storage.sync(path().parent)


def _entries_afresh() -> Iterator[dict[str, Any]]:
    first = next(_entries(), None)
    yield {"since": first if isinstance(first, float) else time.time()}
    # Hashes stand in for the keys, to keep a million of them small.
    known, deleted, unknown = set(), set(), {}
    for line in _lines_about(MediaFile.objects.order_by("id")):
        known |= {hash((line.owner, line.sha256)), hash(line.photo), hash(line.sha256)}
        yield asdict(line)
    for entry in _entries():
        if isinstance(entry, str):
            deleted.add(entry)
        elif isinstance(entry, Line) and _is_unclaimed(entry, known):
            unknown[entry.photo, entry.sha256] = entry
    for line in unknown.values():
        is_left_over = not line.source_path and hash(line.sha256) not in known
        if line.photo not in deleted or is_left_over:
            yield asdict(line)
    yield from ({"deleted": id} for id in deleted if hash(id) not in known)


def _is_unclaimed(line: Line, known: set[int]) -> bool:
    """A file in the user's own folder may only be offline, unless its photo has another now."""
    if hash((line.owner, line.sha256)) in known:
        return False
    if line.source_path:
        return hash(line.photo) not in known
    return line.file.exists()
