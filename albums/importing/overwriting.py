"""A file in a user's folder has other bytes: an edit of its photo, or a different picture."""

import hashlib
from collections.abc import Iterable

from PIL import Image

from albums.importing import facts
from albums.media.retouching import is_retouched
from albums.media.types import FileProblem, Media
from albums.models import MediaFile, Photo
from albums.photos import renditions


def overwritten(path: str) -> str:
    """Where a file is said to lie once a different picture has taken its place."""
    return f"{path} (overwritten)"


def is_edit_of(old: MediaFile, media: Media) -> bool:
    """An edit is shown to all who saw the photo, so in any doubt it is a different picture."""
    photo = old.photo
    before = facts.embedded(photo.reading)
    if old.role == MediaFile.Role.MOTION:
        same_shot = before.content_id and before.content_id == media.metadata.content_id
        return media.kind == "video" and bool(same_shot)
    was, now = before.capture, media.metadata.capture
    # Two shots of one scene look alike, but mending a date leaves the very same colours.
    redated = bool(was and now and was.local != now.local)
    if media.kind != photo.kind or (redated and photo.color != media.color):
        return False
    try:
        with Image.open(renditions.thumbnail(photo)) as thumbnail:
            unturned = thumbnail.rotate(photo.rotation, expand=True)
    except (FileProblem, OSError):
        return False
    return is_retouched(unturned, media.image, same_moment=bool(was and now) and not redated)


def describes_overwritten(sidecar: bytes, photo: Photo, paths: Iterable[str]) -> bool:
    """Whether the sidecar was left behind by another photo that lay at one of these paths."""
    same = MediaFile.objects.filter(sha256=hashlib.sha256(sidecar).hexdigest())
    holders = same.filter(photo__owner=photo.owner_id).exclude(photo=photo)
    return holders.filter(photo__files__source_path__in=map(overwritten, paths)).exists()
