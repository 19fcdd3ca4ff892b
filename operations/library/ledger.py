"""A list beside `originals/` of each file's owner and name, for when the database is lost.

It is JSON, a line for each file. A later line about a file replaces an earlier one, and a line
with only `deleted` says that the photo of that id was deleted for good.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import Exists, OuterRef, QuerySet

from albums import storage
from albums.models import MediaFile, Photo
from albums.visibility import APPROVED, ON_SHOW, SETTLED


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


def path() -> Path:
    return settings.DATA_DIR / "originals.jsonl"


def _lines_about(files: QuerySet[MediaFile]) -> Iterator[Line]:
    public = Photo.objects.filter(ON_SHOW, APPROVED, SETTLED, id=OuterRef("photo"))
    owner = ("photo__owner__username", "photo__owner__is_admin")
    columns = ("sha256", "name", "role", "source_path", "photo", *owner, "photo__timeline_at")
    rows = files.annotate(private=~Exists(public)).values_list(*columns, "private")
    for sha256, name, role, source, photo, user, is_admin, at, private in rows.iterator():
        yield Line(sha256, name, role, source, str(photo), user, is_admin, at.isoformat(), private)


def _encoded(entry: dict[str, Any]) -> bytes:
    # The break comes first, so that a line that a crash cut short does not spoil the next.
    return b"\n" + json.dumps(entry).encode()


def _append(entry: dict[str, Any]) -> None:
    with storage.lock("ledger"), path().open("ab") as file:
        file.write(_encoded(entry))


def note_file(instance: MediaFile, using: str, **_: Any) -> None:
    """The line is on the disk before the file's upload is acknowledged."""

    def write() -> None:
        for line in _lines_about(MediaFile.objects.filter(id=instance.id)):
            _append(asdict(line))
            storage.sync(path())

    if using == DEFAULT_DB_ALIAS:
        transaction.on_commit(write, robust=True)


def note_deletion(instance: Photo, using: str, **_: Any) -> None:
    """Before the commit, so that no crash leaves a deleted photo here for recovery to revive."""
    if using == DEFAULT_DB_ALIAS:
        # A full disk must not stop a deletion.
        with suppress(OSError):
            _append({"deleted": str(instance.id)})


def _entries() -> Iterator[Line | str]:
    """Lines about files, and the ids of deleted photos. A damaged line costs only itself."""
    with suppress(FileNotFoundError), path().open("rb") as file:
        for text in file:
            with suppress(ValueError, TypeError, AttributeError):
                entry = json.loads(text)
                yield entry.get("deleted") or Line(**entry)


def read() -> tuple[list[Line], set[str]]:
    """The files of the photos that are left, and the ids of those that were deleted."""
    lines: dict[tuple[str, str], Line] = {}
    deleted = set()
    for entry in _entries():
        if isinstance(entry, Line):
            lines[entry.photo, entry.sha256] = entry
            deleted.discard(entry.photo)
        else:
            deleted.add(entry)
    return [line for line in lines.values() if line.photo not in deleted], deleted


def rewrite() -> None:
    """Bring every line up to date. One about a stored file that the database lacks is kept."""
    with storage.lock("ledger-rewrite"), storage.scratch_path() as scratch:
        with storage.lock("ledger"):
            path().touch()
            read_up_to = path().stat().st_size
        with scratch.open("wb") as new:
            # Hashes stand in for the keys, to keep a million of them small.
            known, deleted, unknown = set(), set(), {}
            for line in _lines_about(MediaFile.objects.order_by("id")):
                known |= {hash((line.owner, line.sha256)), hash(line.photo)}
                new.write(_encoded(asdict(line)))
            for entry in _entries():
                if not isinstance(entry, Line):
                    deleted.add(entry)
                elif hash((entry.owner, entry.sha256)) not in known and _is_unclaimed(entry, known):
                    unknown[entry.photo, entry.sha256] = entry
            new.writelines(_encoded(asdict(v)) for v in unknown.values() if v.photo not in deleted)
            new.writelines(_encoded({"deleted": id}) for id in deleted if hash(id) not in known)
        with storage.lock("ledger"):
            with path().open("rb") as old, scratch.open("ab") as new:
                old.seek(read_up_to)
                shutil.copyfileobj(old, new)
            storage.sync(scratch)
            scratch.replace(path())
        storage.sync(path().parent)


def _is_unclaimed(line: Line, known: set[int]) -> bool:
    """A file in the user's own folder may only be offline, unless its photo has another now."""
    if line.source_path:
        return hash(line.photo) not in known
    return line.file.exists()
