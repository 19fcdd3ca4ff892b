"""Which files an export holds for a photo, under which names, and what is wrong with them."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from django.db.models import QuerySet

from accounts.models import User
from albums import storage
from albums.media.sidecar_names import is_json
from albums.media.types import FileProblem, Offline
from albums.models import MediaFile, Photo
from albums.photos import renditions
from albums.photos.zips import Files, original_files
from albums.visibility import own_photos
from operations.exporting.record import is_exported, record_of
from operations.exporting.xmp import sidecar
from operations.exporting.xmp_merging import merged

PROBLEMS_NAME = "Missing or damaged files.txt"
DAMAGED = "It is damaged: its bytes have changed since it was imported. It was exported as it is."
_PIECE_BYTES = 2**20


class Unread(FileProblem):
    """Told apart from an error in writing, which ends the export."""


@dataclass
class Problems:
    lines: list[str] = field(default_factory=list)

    def note(self, name: str, problem: str) -> None:
        self.lines.append(f"{name}: {problem}")

    def text(self) -> bytes:
        return "".join(f"{line}\n" for line in self.lines).encode()


@dataclass(frozen=True)
class Exported:
    """In `files` the original is first. Paths are stored files, and bytes Tessera's sidecars."""

    files: Files
    stored: dict[Path, MediaFile]

    def read(self, path: Path, name: str, problems: Problems) -> Iterator[bytes]:
        """A stored file, which is checked on the way."""
        digest = hashlib.sha256()
        try:
            with path.open("rb") as file:
                while piece := file.read(_PIECE_BYTES):
                    digest.update(piece)
                    yield piece
        except OSError as error:
            raise Unread(f"It could not be read to its end: {error.strerror}.") from error
        if digest.hexdigest() != self.stored[path].sha256:
            problems.note(name, DAMAGED)


def exported_photos(user: User) -> QuerySet[Photo]:
    photos = own_photos(user).filter(trashed_at=None).select_related("owner")
    return photos.order_by("added_at", "id")


def export_of(photo: Photo, problems: Problems) -> Exported | None:
    """None without its original. Any other file that is missing is left out."""
    day = photo.taken_local and photo.taken_local.date().isoformat()
    folder = f"{day[:4]}/{day}" if day else "No date"
    try:
        media = original_files(photo)
    except Offline as error:
        problems.note(f"{folder}/{photo.filename}", f"{error} It was not exported.")
        return None
    stored = {}
    for file in photo.files.order_by("id"):
        if renditions.is_offline(file):
            problem = "It is offline or missing, and its photo was exported without it."
            problems.note(f"{folder}/{file.name}", problem)
        else:
            stored[storage.path_of(file)] = file
    files: Files = {name: path for name, path in media.items() if path in stored}
    if not files:
        return None
    sidecars = {path: f.name for path, f in stored.items() if f.role == MediaFile.Role.SIDECAR}
    files |= _sidecars(photo, list(files), sidecars)
    return Exported({f"{folder}/{name}": content for name, content in files.items()}, stored)


def further_sidecar_name(original: str, number: int, sidecar: str) -> str:
    return f"{original}.kept{number}{PurePosixPath(sidecar).suffix.lower()}"


def _sidecars(photo: Photo, media: list[str], kept: dict[Path, str]) -> Files:
    """The user's own go out unchanged, the newest under the name that its program looks for.

    darktable and digiKam look for the name that Tessera's sidecar has, so that one takes in
    their fields, and those of an earlier export that they may have edited.
    """
    original, numbers = PurePosixPath(media[0]), count(1)
    files: Files = {}
    base = b""
    for path, name in reversed(kept.items()):
        content, usual = _content(path), _usual_name(original, name)
        if is_exported(content) or usual == f"{original}.xmp":
            base, usual = base or content, None
        if is_exported(content):
            continue
        if usual is None or usual in files:
            usual = further_sidecar_name(original.name, next(numbers), name)
        files[usual] = path
    ours = merged(sidecar(record_of(photo), (photo.city, photo.region, photo.country)), base)
    # A clip has one too, so that it is hidden with its still even if it arrives first or alone.
    return files | {f"{name}.xmp": ours for name in media}


def _usual_name(original: PurePosixPath, sidecar: str) -> str | None:
    """None for one that an earlier export had no usual name left for."""
    inner = PurePosixPath(PurePosixPath(sidecar).stem).suffix.lower()
    if re.fullmatch(r"\.kept\d+", inner):
        return None
    if is_json(sidecar):
        return f"{original}.json"
    return f"{original if inner == original.suffix.lower() else original.stem}.xmp"


def _content(path: Path) -> bytes:
    """One that cannot be read is reported when it is copied."""
    with suppress(OSError):
        return path.read_bytes()
    return b""
