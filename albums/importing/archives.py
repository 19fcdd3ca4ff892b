"""Zip archives, such as the parts of a Google Takeout. No name in one is ever used as a path."""

import io
import zlib
from collections.abc import Container, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from albums import storage
from albums.importing.entries import import_order, in_parallel, new_entry, take_file
from albums.importing.ingest import Arrival, check_size
from albums.importing.models import Entry, Import
from albums.media.names import is_junk
from albums.media.sidecars import is_sidecar_name
from albums.media.types import UnreadableMedia

MAX_ARCHIVE_BYTES = 64 * 2**30
MAX_MEMBERS = 500_000
MAX_EXPANSION = 100
# A small archive may expand further: a few blank scans or sidecars do.
_ALWAYS_ALLOWED_BYTES = 256 * 2**20
_MAX_LISTING_BYTES = 128 * 2**20
_TOO_MANY = f"The archive holds too many files: the limit is {MAX_MEMBERS:,}."
_DAMAGED = "The archive is cut off or damaged. Download it again."
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class _Guarded(io.BufferedReader):
    """zipfile reads an archive's whole listing in one call, however large it is."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > _MAX_LISTING_BYTES:
            raise UnreadableMedia(_TOO_MANY)
        return super().read(size)


def check_archive_size(size: int) -> None:
    if size > MAX_ARCHIVE_BYTES:
        limit = MAX_ARCHIVE_BYTES // 2**30
        raise UnreadableMedia(f"The archive is too large: the limit is {limit} GB.")


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, list[ZipInfo]]]:
    size = path.stat().st_size
    check_archive_size(size)
    with _Guarded(io.FileIO(path)) as file:
        try:
            archive = ZipFile(file)
        except _DAMAGE as error:
            raise UnreadableMedia(_DAMAGED) from error
        members = archive.infolist()
        if len(members) > MAX_MEMBERS:
            raise UnreadableMedia(_TOO_MANY)
        if sum(m.file_size for m in members) > max(size * MAX_EXPANSION, _ALWAYS_ALLOWED_BYTES):
            raise UnreadableMedia(
                f"The archive expands too much: the limit is {MAX_EXPANSION} times its size."
            )
        wanted = [m for m in members if not _name(m).endswith("/") and not is_junk(_name(m))]
        yield archive, sorted(wanted, key=lambda member: import_order(_name(member)))


def _name(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:
        # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def count_files(path: Path) -> int:
    """Raises for an archive that is damaged or past a limit."""
    with _opened(path) as (_, members):
        return len(members)


def take_sidecars(
    batch: Import, path: Path, name: str, done: Container[str] = ()
) -> Iterator[Entry]:
    """An archive that cannot be opened is reported by `take_media`, which comes after this."""
    with suppress(UnreadableMedia, FileNotFoundError, PermissionError):
        yield from _take(batch, path, name, done, sidecars=True)


def take_media(batch: Import, path: Path, name: str, done: Container[str] = ()) -> Iterator[Entry]:
    """`done` holds the paths of entries from an attempt that was interrupted."""
    try:
        yield from _take(batch, path, name, done, sidecars=False)
    except UnreadableMedia as error:
        yield new_entry(batch, name, Entry.State.FAILED, str(error))
    except (FileNotFoundError, PermissionError) as error:
        yield new_entry(batch, name, Entry.State.FAILED, f"{error.strerror}.")


def _take(
    batch: Import, path: Path, name: str, done: Container[str], sidecars: bool
) -> Iterator[Entry]:
    def path_of(member: ZipInfo) -> str:
        return f"{name}/{_name(member)}"

    def take(member: ZipInfo) -> Entry:
        fetch = partial(_extracted, archive, member)
        return take_file(batch, path_of(member), fetch, sidecars_read=True)

    with _opened(path) as (archive, members):
        wanted = (member for member in members if is_sidecar_name(_name(member)) == sidecars)
        yield from in_parallel(
            take, (m for m in wanted if new_entry(batch, path_of(m)).path not in done)
        )


@contextmanager
def _extracted(archive: ZipFile, member: ZipInfo) -> Iterator[Arrival]:
    # zipfile stops at the stated size, so a member cannot grow past what is checked here.
    check_size(member.file_size)
    if member.flag_bits & 1:
        raise UnreadableMedia("The file is locked with a password. Unpack the archive first.")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableMedia("The file is packed in an unusual way. Unpack the archive first.")
    modified = None
    with suppress(ValueError):
        modified = datetime(*member.date_time)
    with ExitStack() as stack:
        try:
            source = stack.enter_context(archive.open(member))
            incoming = stack.enter_context(storage.receive(source))
        except _DAMAGE as error:
            raise UnreadableMedia(_DAMAGED) from error
        yield Arrival(incoming, _name(member).rpartition("/")[2], modified)
