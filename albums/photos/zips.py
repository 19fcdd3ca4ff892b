"""Zips that are written while they are sent, in constant memory."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path, PurePosixPath

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from zipstream import ZipStream

from albums import storage
from albums.media.types import FileProblem
from albums.models import MediaFile, Photo
from albums.photos import renditions
from common.text import fold

Files = dict[str, Path | bytes]
"""One photo's files by name. They share a stem, which ties a clip or a sidecar to its photo."""

FilesOf = Callable[[Photo], AbstractContextManager[Files]]

_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
LONGEST_STEM_BYTES = 200


def safe_name(name: str) -> str:
    """A name that every system can unpack, and that stays inside its folder."""
    path = PurePosixPath(_FORBIDDEN.sub("_", name).strip(" .") or "photo")
    stem = path.stem.encode()[:LONGEST_STEM_BYTES].decode(errors="ignore")
    return ("_" if _DEVICE.match(stem) else "") + stem + path.suffix[:10]


class FreeNames:
    """Keeps photos of one name apart, also where the file system ignores letter case."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def claim(self, files: Files) -> Files:
        stem = str(PurePosixPath(next(iter(files))).with_suffix(""))
        free = stem
        while fold(free) in self._uses:
            self._uses[fold(stem)] += 1
            free = f"{stem} {self._uses[fold(stem)]}"
        self._uses[fold(free)] = 1
        return {free + name.removeprefix(stem): content for name, content in files.items()}


def original_files(photo: Photo) -> Files:
    """The original first, and then a Live Photo's clip, which may be offline."""
    name = PurePosixPath(safe_name(photo.filename))
    files: Files = {str(name): renditions.readable_path(photo.original)}
    for clip in photo.files.filter(role=MediaFile.Role.MOTION)[:1]:
        suffix = PurePosixPath(safe_name(clip.name)).suffix
        # Another video may have taken its place in the user's folder, but never in the library's.
        in_library = storage.original_path(clip.sha256)
        path = in_library if renditions.is_offline(clip) else storage.path_of(clip)
        files[name.stem + (".clip.mov" if suffix == name.suffix else suffix)] = path
    return files


def at_hand(files: Files) -> Files:
    return {name: c for name, c in files.items() if isinstance(c, bytes) or c.is_file()}


def as_uploaded(photo: Photo) -> AbstractContextManager[Files]:
    return nullcontext(original_files(photo))


def _chunks(photos: Iterable[Photo], files_of: FilesOf) -> Iterator[bytes]:
    archive, names, left_out = ZipStream(), FreeNames(), 0
    for photo in photos:
        try:
            with files_of(photo) as files:
                present = at_hand(names.claim(files))
                left_out += len(files) - len(present)
                for name, content in present.items():
                    (archive.add_path if isinstance(content, Path) else archive.add)(content, name)
                yield from archive.all_files()
        except FileProblem:
            left_out += 1
    if left_out:
        note = f"{left_out} photos or clips are not here, because they are offline or damaged.\n"
        archive.add(note, "Some photos are missing.txt")
    yield from archive.finalize()


def still_there(photos: QuerySet[Photo]) -> Iterator[Photo]:
    # Not one long query: on SQLite that would pin the log for as long as a slow download takes.
    ids = list(photos.values_list("id", flat=True))
    for start in range(0, len(ids), 100):
        batch = ids[start : start + 100]
        found = {photo.id: photo for photo in photos.filter(id__in=batch)}
        yield from (found[photo_id] for photo_id in batch if photo_id in found)


def send_zip(name: str, photos: QuerySet[Photo], files_of: FilesOf) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, safe_name(f"{name}.zip"))
    return StreamingHttpResponse(
        _chunks(still_there(photos), files_of),
        content_type="application/zip",
        headers={"Content-Disposition": str(disposition)},
    )
