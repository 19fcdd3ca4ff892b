"""Importing files and folders that lie on the server."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from functools import cache, partial
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings

from albums import storage
from albums.importing import archives
from albums.importing.entries import (
    import_order,
    in_parallel,
    is_archive_name,
    is_media_name,
    new_entry,
    take_file,
)
from albums.importing.ingest import Arrival, check_size
from albums.importing.models import Entry, Import
from albums.media.failures import reporting_bugs
from albums.media.formats import identify
from albums.media.names import is_junk
from albums.media.sidecars import is_sidecar_name
from albums.media.types import UnreadableMedia
from albums.models import MediaFile


@dataclass(frozen=True, slots=True)
class Found:
    path: str
    size: int
    modified_ns: int

    @property
    def stamp(self) -> str:
        return f"{self.size}:{self.modified_ns}"


@dataclass
class Listing:
    files: list[Found] = field(default_factory=list)
    # Path, state and reason, for what could not even be listed.
    problems: list[tuple[str, str, str]] = field(default_factory=list)

    def problem_entries(self, batch: Import) -> Iterator[Entry]:
        return (new_entry(batch, *problem) for problem in self.problems)


def find_files(paths: list[Path]) -> Listing:
    """Links are followed, and each folder is read once."""
    listing, seen = Listing(), set()
    library = settings.DATA_DIR.stat()
    # Not resolved: a link to a drive keeps working when the drive is mounted elsewhere.
    pending = [os.path.abspath(path) for path in reversed(paths)]  # noqa: PTH100
    links: list[str] = []
    while pending or links:
        path = (pending or links).pop()
        try:
            status = Path(path).stat()
            if stat.S_ISREG(status.st_mode):
                listing.files.append(Found(path, status.st_size, status.st_mtime_ns))
            elif not stat.S_ISDIR(status.st_mode):
                listing.problems.append(
                    (path, Entry.State.SKIPPED, "This is not an ordinary file.")
                )
            elif os.path.samestat(status, library):
                listing.problems.append(
                    (path, Entry.State.SKIPPED, "This is Tessera's own folder.")
                )
            elif (folder := os.path.realpath(path)) in seen:
                listing.problems.append(
                    (path, Entry.State.SKIPPED, "This folder was read already.")
                )
            else:
                seen.add(folder)
                with os.scandir(path) as children:
                    for child in children:
                        if not is_junk(child.name):
                            (links if child.is_symlink() else pending).append(child.path)
        except OSError as error:
            listing.problems.append((path, Entry.State.FAILED, f"{error.strerror}."))
    listing.files = sorted(set(listing.files), key=lambda found: import_order(found.path))
    return listing


def count_files(listing: Listing) -> int:
    total = len(listing.files) + len(listing.problems)
    for path in _archives(listing):
        with suppress(UnreadableMedia, OSError):
            total += archives.count_files(Path(path)) - 1
    return total


def copy_sidecars(batch: Import, listing: Listing) -> Iterator[Entry]:
    yield from _copy(batch, (found for found in listing.files if is_sidecar_name(found.path)))
    for path in _archives(listing):
        yield from archives.take_sidecars(batch, Path(path), path)


def copy_media(batch: Import, listing: Listing) -> Iterator[Entry]:
    yield from listing.problem_entries(batch)
    others = (found for found in listing.files if not is_sidecar_name(found.path))
    yield from _copy(batch, (found for found in others if not is_archive_name(found.path)))
    for path in _archives(listing):
        yield from archives.take_media(batch, Path(path), path)


def _archives(listing: Listing) -> list[str]:
    return [found.path for found in listing.files if is_archive_name(found.path)]


def _copy(batch: Import, files: Iterable[Found]) -> Iterator[Entry]:
    def take(found: Found) -> Entry:
        return take_file(batch, found.path, partial(fetch, found), sidecars_read=True)

    return in_parallel(take, files)


@contextmanager
def fetch(
    found: Found, in_place: storage.Incoming | None = None, replaces: MediaFile | None = None
) -> Iterator[Arrival]:
    path = Path(found.path)
    if in_place:
        yield Arrival(in_place, path.name, _wall_clock(found), True, replaces)
        return
    check_file(found)
    with path.open("rb") as file, storage.receive(file) as incoming:
        yield Arrival(incoming, path.name, _wall_clock(found))


def check_file(found: Found) -> None:
    """Spares reading the whole of a disk image that lies among the photos."""
    if not is_media_name(found.path) and not is_sidecar_name(found.path):
        with reporting_bugs():
            identify(Path(found.path))
    check_size(found.size)


def _wall_clock(found: Found) -> datetime | None:
    try:
        moment = datetime.fromtimestamp(found.modified_ns // 10**9, _server_zone())
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=None)


@cache
def _server_zone() -> tzinfo:
    with suppress(ValueError, OSError, ZoneInfoNotFoundError):
        return ZoneInfo(settings.SERVER_TIME_ZONE.lstrip(":"))
    with suppress(ValueError, OSError), Path("/etc/localtime").open("rb") as file:
        return ZoneInfo.from_file(file)
    return UTC
