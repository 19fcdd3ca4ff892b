"""The files that a link's guests download."""

import mimetypes
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from albums.links.guests import neutral_name
from albums.links.models import Link
from albums.links.stripped import SUFFIXES, stripped_copy
from albums.models import Photo
from albums.photos import renditions
from albums.photos.zips import Files


def guest_copy(link: Link, photo: Photo) -> tuple[Path, str, str]:
    """A file to download, with its type and name. Only its owner can give a photo's place away."""
    original = photo.original
    if link.originals and photo.owner_id == link.album.owner_id:
        path, mime = renditions.readable_path(original), original.mime
    else:
        path, mime = stripped_copy(photo)
    suffix = SUFFIXES.get(mime) or mimetypes.guess_extension(mime) or Path(original.name).suffix
    return path, mime, neutral_name(photo.id) + suffix


def guest_files(link: Link, photo: Photo) -> AbstractContextManager[Files]:
    path, _, name = guest_copy(link, photo)
    return nullcontext({name: path})
