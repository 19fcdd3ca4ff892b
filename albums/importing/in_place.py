"""Indexing a user's folder where it lies. Nothing here writes to it, or removes a photo."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from django.db.models import QuerySet

from accounts.models import User
from albums import storage
from albums.importing.entries import in_parallel, new_entry, tail_of, take_file
from albums.importing.folders import Found, Listing, check_file, fetch
from albums.importing.ingest import Arrival, media_files, storable
from albums.importing.models import Entry, Import, Source
from albums.importing.overwriting import overwritten
from albums.media.sidecars import is_sidecar_name
from albums.models import MediaFile
from albums.photos import in_place_files

State = Entry.State
DELETED = "It was deleted from the library. Import it without --in-place to bring it back."
COPIED = "A copy is kept, because the path is not plain UTF-8 text."


class _Deleted(Exception):
    pass


class InPlaceImport:
    """A file whose size and time are as they were is not read again."""

    def __init__(self, batch: Import, listing: Listing) -> None:
        self._batch, self._listing, self._owner = batch, listing, batch.owner
        sources = Source.objects.filter(owner=self._owner).values_list("path", "stamp", "sha256")
        self._known = {path: (stamp, sha256) for path, stamp, sha256 in sources}
        self._photos = dict(media_files(self._owner).values_list("sha256", "photo"))
        self._deleted = {sha256 for _, sha256 in self._known.values()} - self._photos.keys()
        self._read: list[Source] = []
        self._same = self._unchanged_files()

    def sidecars(self) -> Iterator[Entry]:
        """Those of a folder in which nothing has changed are not read again."""
        busy = {_tail(found) for found in self._listing.files if found not in self._same}
        due: list[Found] = []
        for found in self._listing.files:
            if is_sidecar_name(found.path):
                if _tail(found) in busy or self._batch.folders_as_albums:
                    due.append(found)
                else:
                    yield new_entry(self._batch, found.path, State.SIDECAR)
        yield from in_parallel(self._take, due)

    def media(self) -> Iterator[Entry]:
        yield from self._listing.problem_entries(self._batch)
        fresh: list[Found] = []
        changed: list[Found] = []
        for found in self._listing.files:
            if is_sidecar_name(found.path):
                continue
            if found in self._same:
                yield self._unchanged(found)
            else:
                stamp = self._known.get(storable(found.path), [found.stamp])[0]
                (fresh if stamp == found.stamp else changed).append(found)
        # Moves and swaps come first: only what has not turned up elsewhere can have been edited.
        yield from in_parallel(self._take, fresh)
        yield from map(self._take, sorted(changed, key=self._has_new_content))

    def _unchanged_files(self) -> set[Found]:
        files = self._listing.files
        same = {
            found
            for found in files
            if self._known.get(storable(found.path), [""])[0] == found.stamp
        }
        # A photo whose file is gone or changed may still have a second copy among the unchanged.
        intact, listed = {found.path for found in same}, {found.path for found in files}
        in_folders = media_files(self._owner).exclude(source_path="")
        astray = {
            sha256
            for sha256, path in in_folders.values_list("sha256", "source_path")
            if path not in intact and (path in listed or not Path(path).is_file())
        }
        return {found for found in same if self._sha256(found) not in astray}

    def remember(self) -> None:
        """Call once sidecars are attached, so that an interrupted run reads them again."""
        Source.objects.bulk_create(
            {source.path: source for source in self._read}.values(),
            batch_size=1000,
            update_conflicts=True,
            unique_fields=["owner", "path"],
            update_fields=["stamp", "sha256"],
        )

    def _sha256(self, found: Found) -> str:
        return self._known[storable(found.path)][1]

    def _has_new_content(self, found: Found) -> bool:
        with suppress(OSError):
            return storage.Incoming.at(Path(found.path)).sha256 not in self._photos
        return True

    def _unchanged(self, found: Found) -> Entry:
        entry = new_entry(self._batch, found.path, State.KNOWN)
        entry.photo_id = self._photos.get(self._sha256(found))
        if entry.photo_id is None:
            entry.state, entry.reason = State.SKIPPED, DELETED
        return entry

    def _take(self, found: Found) -> Entry:
        source = Source(owner=self._owner, path=storable(found.path), stamp=found.stamp)
        try:
            fetching = partial(self._fetch, found, source)
            entry = take_file(self._batch, found.path, fetching, sidecars_read=True)
        except _Deleted:
            entry = new_entry(self._batch, found.path, State.SKIPPED, DELETED)
        else:
            if entry.photo_id and source.path != found.path:
                entry.reason = COPIED
                Entry.objects.filter(id=entry.id).update(reason=COPIED)
            if entry.state == State.FAILED or not (entry.photo_id or is_sidecar_name(found.path)):
                return entry
        self._read.append(source)
        return entry

    @contextmanager
    def _fetch(self, found: Found, source: Source) -> Iterator[Arrival]:
        if source.path != found.path or is_sidecar_name(found.path):
            with fetch(found) as arrival:
                source.sha256 = "" if is_sidecar_name(found.path) else arrival.incoming.sha256
                yield arrival
            return
        check_file(found)
        stamp = in_place_files.stamp_of(Path(found.path))
        incoming = storage.Incoming.at(Path(found.path))
        source.sha256 = incoming.sha256
        old = self._formerly_at(found).exclude(sha256=incoming.sha256)
        try:
            if incoming.sha256 in self._deleted:
                raise _Deleted
            with fetch(found, incoming, old.first()) as arrival:
                yield arrival
            hashed = media_files(self._owner).filter(sha256=source.sha256, source_path=found.path)
            for file in hashed:
                in_place_files.note_reading(file, stamp)
        finally:
            # What was overwritten goes offline, rather than showing another photo's bytes.
            if old.exists():
                old.update(source_path=overwritten(found.path))

    def _formerly_at(self, found: Found) -> QuerySet[MediaFile]:
        if found.path not in self._known:
            return MediaFile.objects.none()
        paths = [found.path, overwritten(found.path)]
        return media_files(self._owner).filter(sha256=self._sha256(found), source_path__in=paths)


def _tail(found: Found) -> str:
    return tail_of(found.path.rpartition("/")[0])


def count_offline(owner: User, folders: list[Path]) -> int:
    originals = media_files(owner).filter(role=MediaFile.Role.ORIGINAL)
    return sum(
        not Path(path).is_file()
        for folder in folders
        for path in originals.filter(
            source_path__startswith=storable(f"{os.path.abspath(folder)}/")  # noqa: PTH100
        ).values_list("source_path", flat=True)
    )
