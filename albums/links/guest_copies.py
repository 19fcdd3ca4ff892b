"""The files that a link's guests download."""

import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from albums import renditions, sandbox, storage
from albums.links.guests import neutral_name
from albums.links.models import Link
from albums.media.strip import write_stripped
from albums.models import Photo
from albums.zips import Files

STRIPPING_SECONDS = 600


@contextmanager
def guest_copy(link: Link, photo: Photo) -> Iterator[tuple[Path, str, str]]:
    """A file to download, with its type and name. Only its owner can give a photo's place away."""
    original = photo.original
    path, mime = renditions.readable_path(original), original.mime
    with storage.scratch_path() as stripped:
        if not (link.originals and photo.owner_id == link.album.owner_id):
            mime = sandbox.run(
                write_stripped, path, stripped, photo.rotation, seconds=STRIPPING_SECONDS
            )
            path = stripped
        suffix = (
            _SUFFIXES.get(mime) or mimetypes.guess_extension(mime) or Path(original.name).suffix
        )
        yield path, mime, neutral_name(photo.id) + suffix


# Python before 3.13 does not know WebP.
_SUFFIXES = {"image/webp": ".webp"}


@contextmanager
def guest_files(link: Link, photo: Photo) -> Iterator[Files]:
    with guest_copy(link, photo) as (path, _, name):
        yield {name: path}
