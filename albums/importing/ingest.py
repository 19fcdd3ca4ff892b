"""The one way in for a file, whether it was uploaded or found in a folder."""

import unicodedata
from datetime import datetime

from django.conf import settings
from django.db import transaction

from accounts.models import User
from albums import annotations, renditions, sandbox, storage
from albums.media.dates import settle_capture
from albums.media.read import read_media
from albums.media.types import Media, UnreadableMedia
from albums.models import MediaFile, Photo
from albums.quota import check_quota
from albums.signals import details_changed


def check_size(size: int) -> None:
    if size > settings.MAX_FILE_BYTES:
        limit = settings.MAX_FILE_BYTES // 2**30
        raise UnreadableMedia(f"The file is too large: the limit is {limit} GB.")


def clean_filename(name: str) -> str:
    """One line of valid text, short enough to store, with its extension kept."""
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    name = "".join(" " if unicodedata.category(c) == "Cc" else c for c in name).strip()
    return (name if len(name) <= 255 else name[:240] + name[-15:]) or "photo"


def add_photo(
    owner: User, incoming: storage.Incoming, filename: str, modified: datetime | None = None
) -> tuple[Photo, bool]:
    """The owner's photo with this content, and whether it is new. Durable on return.

    `modified` is the file's own wall-clock time, the last resort for a date.
    """
    check_size(incoming.size)
    same = Photo.objects.filter(owner=owner, sha256=incoming.sha256)
    media = None if same.exists() else sandbox.run(read_media, incoming.path)
    with storage.content_lock(incoming.sha256):
        if photo := same.first():
            storage.keep(incoming)
            photo.trashed_at = None
            photo.save(update_fields=["trashed_at"])
            return photo, False
        check_quota(owner, incoming.size)
        # The photo that we saw a moment ago may have been deleted since.
        media = media or sandbox.run(read_media, incoming.path)
        storage.keep(incoming)
        return _create(owner, incoming, clean_filename(filename), media, modified), True


@transaction.atomic
def _create(
    owner: User, incoming: storage.Incoming, filename: str, media: Media, modified: datetime | None
) -> Photo:
    metadata = media.metadata
    photo = Photo(
        owner=owner,
        sha256=incoming.sha256,
        filename=filename,
        kind=media.kind,
        width=media.width,
        height=media.height,
        color=media.color,
        duration=media.duration,
        has_motion=media.has_motion,
        timeline_at=datetime.now().replace(microsecond=0),
        lat=metadata.lat,
        lon=metadata.lon,
        make=metadata.make,
        model=metadata.model,
        caption=metadata.caption,
        rating=metadata.rating,
    )
    if capture := settle_capture(metadata, None, filename, modified):
        photo.set_capture(capture)
    photo.save()
    photo.files.create(
        role=MediaFile.Role.ORIGINAL,
        sha256=incoming.sha256,
        size=incoming.size,
        mime=media.mime,
        name=filename,
    )
    annotations.add_keywords(photo, metadata.keywords)
    annotations.tag_people(photo, metadata.people)
    annotations.refresh_search_text(photo)
    details_changed.send(Photo, photo=photo)
    renditions.announce_pixels(photo, media)
    return photo
