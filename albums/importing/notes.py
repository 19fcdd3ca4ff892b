"""What the sidecars that have come so far say about a file's privacy, found by the file's name.

Sidecars are attached when an import ends, which is too late for a photo that must never show.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import or_
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from albums.importing.ingest import clean_filename
from albums.importing.models import Entry, Note
from albums.media.sidecar_names import (
    is_json,
    keys_of_media,
    keys_of_sidecar,
    match_rows,
    row_as_sidecar,
)
from albums.media.sidecar_privacy import (
    Privacy,
    is_from_icloud,
    privacy_in_sidecar,
    privacy_of,
    privacy_of_folder,
    promises_sidecars,
)
from albums.media.sidecars import match_sidecars
from albums.media.types import Metadata


@dataclass(frozen=True)
class Word:
    """All that is known about one file."""

    told: Privacy | None
    # A sidecar that may be this file's, or a namesake's, says that it is private.
    suspect: bool = False
    # Its export has something to say about it, whether or not that has been read.
    promised: bool = False


class _Found(NamedTuple):
    key: str
    privacy: int
    row: str
    name: str
    batch_id: UUID
    folder: str
    tail: str


_LOOKED_UP_AT_ONCE = 200
_FOUND = ("key", "privacy", "row", "entry__name", "entry__batch", "entry__folder", "entry__tail")


def note_sidecar(entry: Entry, content: bytes, metadata: Metadata) -> None:
    if (told := privacy_in_sidecar(entry.name, content, metadata)) is not None:
        for key in keys_of_sidecar(entry.name):
            _note(entry, key, told)


def note_rows(entry: Entry, rows: Iterable[tuple[str, Metadata]]) -> None:
    for row, metadata in rows:
        name = clean_filename(row)
        for key in keys_of_sidecar(row_as_sidecar(name)):
            _note(entry, key, privacy_of(metadata), name)


def note_lost_sidecar(entry: Entry) -> None:
    """One that cannot be read may have called a photo beside it private."""
    _note(entry, _folder_key(entry), Privacy.ORDINARY)


def _note(entry: Entry, key: str, told: Privacy, row: str = "") -> None:
    entry.unsaved_notes.append(Note(entry=entry, key=key, privacy=told, row=row))


def _folder_key(entry: Entry) -> str:
    """No file's name has a slash."""
    return f"/{entry.tail}"


def _keys(entry: Entry) -> set[str]:
    return keys_of_media(entry.name) | {_folder_key(entry)}


def noted_among(entries: QuerySet[Entry]) -> Iterator[Entry]:
    """Those that some note may be about, which spares the others a query each."""
    if not Note.objects.exists():
        return
    rest = iter(entries.defer("content").prefetch_related("batch").order_by("id"))
    while some := list(islice(rest, _LOOKED_UP_AT_ONCE)):
        keys = [_keys(entry) for entry in some]
        notes = Note.objects.filter(key__in=set().union(*keys))
        noted = set(notes.values_list("key", flat=True))
        yield from (entry for entry, own in zip(some, keys, strict=True) if own & noted)


def word_on(entry: Entry, final: bool = False) -> Word:
    """`final` is for the end of an import, when it is known which files each part has."""
    notes = Note.objects.filter(key__in=_keys(entry))
    rows = notes.values_list("entry__batch__owner", *_FOUND)
    # Given the owner, SQLite would walk all their entries instead of looking the keys up.
    found = [_Found(*values) for owner, *values in rows if owner == entry.batch.owner_id]
    beside = [n for n in found if (n.batch_id, n.folder) == (entry.batch_id, entry.folder)]
    alike = [note for note in found if note.tail == entry.tail]
    # Apple keeps a table beside its photos, and uses a name again in other parts.
    other_tables = [note for note in found if note.row and _in_one_export(note, entry)]
    told = _told(entry.name, beside)
    if told is None and "/" in entry.tail:
        told = _told(entry.name, [note for note in alike if _is_free(note, entry)])
    if told is None and final:
        told = _told(entry.name, [n for n in other_tables if not _namesakes(n, entry).exists()])
    suspect = told is None and bool(_told(entry.name, alike + other_tables))
    by_folder = privacy_of_folder(entry.folder)
    if by_folder is None or (by_folder == Privacy.PRESUMED and told is not None):
        lost = any(note.key == _folder_key(entry) for note in beside)
        return Word(told, suspect, lost or promises_sidecars(entry.folder))
    return Word(by_folder | (told or Privacy.ORDINARY))


def _told(name: str, notes: list[_Found]) -> Privacy | None:
    """The note of a lost sidecar, which is under its folder's key, tells nothing."""
    notes = [note for note in notes if not note.key.startswith("/")]
    if not notes:
        return None
    sidecars = match_sidecars([name], {note.name for note in notes if not note.row}).get(name, [])
    rows = match_rows(name, {note.row for note in notes if note.row})
    # Tessera's own record is newer than the sidecars that were exported with it.
    newest = [sidecar for sidecar in sidecars if not is_json(sidecar)][-1:] or sidecars
    answers = [Privacy(n.privacy) for n in notes if n.row in rows or n.name in newest]
    if not answers:
        return None
    told = reduce(or_, answers)
    if Privacy.BINNED in told and not all(Privacy.BINNED in answer for answer in answers):
        # Namesakes disagree, and the trash would delete the wrong one.
        return told & ~Privacy.BINNED | Privacy.PRESUMED
    return told


def _in_one_export(note: _Found, entry: Entry) -> bool:
    same_leaf = note.tail.rpartition("/")[2] == entry.tail.rpartition("/")[2]
    return same_leaf and (note.batch_id == entry.batch_id or is_from_icloud(entry.folder))


def _is_free(note: _Found, entry: Entry) -> bool:
    """Last year's export may have had another photo of this name."""
    return note.batch_id == entry.batch_id or not _namesakes(note, entry).exists()


def _namesakes(note: _Found, entry: Entry) -> QuerySet[Entry]:
    """Other photos of the entry's name in the part that the note came from."""
    part = note.folder.rpartition("/")[0] if note.row else note.folder
    others = Entry.objects.filter(name=entry.name, photo__isnull=False)
    others = others.filter(batch=note.batch_id, folder__startswith=part)
    return others.exclude(photo=entry.photo_id) if entry.photo_id else others
