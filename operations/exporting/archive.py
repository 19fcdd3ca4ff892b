"""An export as a zip, which is written while it is sent."""

from collections.abc import Iterator

from zipstream import ZipStream

from accounts.models import User
from albums.photos.zips import FreeNames, still_there
from operations.exporting.files import PROBLEMS_NAME, Problems, Unread, export_of, exported_photos
from operations.exporting.manifest import MANIFEST_NAME, manifest_of


def zipped_export(owner: User) -> Iterator[bytes]:
    archive, names, problems = ZipStream(), FreeNames(), Problems()
    if manifest := manifest_of(owner):
        archive.add(manifest, MANIFEST_NAME)
    for photo in still_there(exported_photos(owner)):
        if exported := export_of(photo, problems):
            for name, content in names.claim(exported.files).items():
                if isinstance(content, bytes):
                    archive.add(content, name)
                else:
                    pieces = _as_far_as_read(exported.read(content, name, problems), name, problems)
                    archive.add(pieces, name, size=exported.stored[content].size)
            yield from archive.all_files()
    if problems.lines:
        archive.add(problems.text(), PROBLEMS_NAME)
    yield from archive.finalize()


def _as_far_as_read(pieces: Iterator[bytes], name: str, problems: Problems) -> Iterator[bytes]:
    """What has been sent cannot be taken back."""
    try:
        yield from pieces
    except Unread as error:
        problems.note(name, f"{error} It is cut off in this zip.")
