"""An export into a folder. Writing to it again refreshes it, and replaces nothing of the user's."""

import filecmp
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from accounts.models import User
from albums import storage
from albums.models import MediaFile, Photo
from albums.photos.zips import Files, FreeNames
from operations.exporting.files import (
    PROBLEMS_NAME,
    Exported,
    Problems,
    Unread,
    export_of,
    further_sidecar_name,
)
from operations.exporting.manifest import MANIFEST_NAME, manifest_of
from operations.exporting.record import is_exported
from operations.exporting.xmp_merging import merged

DAMAGED_SINCE = "It is damaged in the library. The copy from the earlier export was left as it is."


def _holds(path: Path, file: MediaFile) -> bool:
    with suppress(OSError):
        return storage.Incoming.at(path).sha256 == file.sha256
    return False


class FolderExport:
    def __init__(self, owner: User, folder: Path) -> None:
        self._owner, self._folder, self._names = owner, folder, FreeNames()
        self.problems = Problems()

    def write(self, photos: Iterable[Photo]) -> int:
        """Returns how many of the photos are in the folder."""
        self._write_or_remove(MANIFEST_NAME, manifest_of(self._owner))
        written = 0
        for photo in photos:
            if exported := export_of(photo, self.problems):
                self._write_photo(exported)
                written += 1
        self._write_or_remove(PROBLEMS_NAME, self.problems.text())
        return written

    def _write_photo(self, exported: Exported) -> None:
        files = self._names.claim(exported.files)
        while not self._has_room(exported, files):
            files = self._names.claim(exported.files)
        for name, content in files.items():
            if isinstance(content, bytes):
                target = self._folder / name
                # An editor may have added to the sidecar that is there.
                earlier = target.read_bytes() if target.exists() else b""
                self._write_or_remove(name, merged(content, earlier))
            else:
                if exported.stored[content].role == MediaFile.Role.SIDECAR:
                    name = self._name_for_sidecar(exported, content, name, files)
                self._copy(exported, content, name)

    def _has_room(self, exported: Exported, files: Files) -> bool:
        """Beside the photo itself, a sidecar that differs is an edited one and no stranger's."""
        present = {name: c for name, c in files.items() if (self._folder / name).exists()}
        is_here = next(iter(files)) in present
        return all(
            is_exported((self._folder / name).read_bytes())
            if isinstance(content, bytes)
            else (is_here and exported.stored[content].role == MediaFile.Role.SIDECAR)
            or self._may_hold(exported, content, name)
            for name, content in present.items()
        )

    def _may_hold(self, exported: Exported, source: Path, name: str) -> bool:
        """The name is free, or has this file: as it is now, or as it was before it was damaged."""
        target = self._folder / name
        if not target.exists() or _holds(target, exported.stored[source]):
            return True
        with suppress(OSError):
            return filecmp.cmp(target, source, shallow=False)
        return False

    def _name_for_sidecar(self, exported: Exported, source: Path, name: str, files: Files) -> str:
        if self._may_hold(exported, source, name):
            return name
        others = (further_sidecar_name(next(iter(files)), number, name) for number in count(1))
        return next(n for n in others if n not in files and self._may_hold(exported, source, n))

    def _copy(self, exported: Exported, source: Path, name: str) -> None:
        if not (self._folder / name).exists():
            try:
                with self._replacing(name) as partial, partial.open("wb") as copy:
                    copy.writelines(exported.read(source, name, self.problems))
            except Unread as error:
                self.problems.note(name, f"{error} It was not exported.")
        elif not _holds(source, exported.stored[source]):
            self.problems.note(name, DAMAGED_SINCE)

    def _write_or_remove(self, name: str, content: bytes | None) -> None:
        if content:
            with self._replacing(name) as partial:
                partial.write_bytes(content)
        else:
            (self._folder / name).unlink(missing_ok=True)

    @contextmanager
    def _replacing(self, name: str) -> Iterator[Path]:
        target = self._folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(".tessera-partial")
        try:
            yield partial
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
