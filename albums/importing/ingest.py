"""The one way in for a photo or video, whether it was uploaded or found in a folder."""

import hashlib
import unicodedata
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User
from albums import sandbox, storage
from albums.importing import facts
from albums.importing.overwriting import is_edit_of
from albums.media.read import read_media
from albums.media.types import Media, Metadata, UnreadableMedia
from albums.models import MediaFile, Photo
from albums.photos import annotations, renditions
from albums.photos.quota import check_quota
from albums.photos.unapproved import withhold
from albums.places.naming import names_at
from albums.signals import details_changed
from common.search_priority import give_way

Role = MediaFile.Role


@dataclass(frozen=True)
class Arrival:
    """`modified` is the file's own wall-clock time, the last resort for a date."""

    incoming: storage.Incoming
    filename: str
    modified: datetime | None = None
    in_place: bool = False
    # The file that used to lie at the same path in the user's folder.
    replaces: MediaFile | None = None
    # Sent through a link. Nobody but the owner sees it until they approve it.
    from_guest: bool = False

    @property
    def source_path(self) -> str:
        return str(self.incoming.path) if self.in_place else ""


class Arrived(NamedTuple):
    photo: Photo
    new: bool
    restored: bool = False


class Reception:
    """The caller's say in what becomes of a file."""

    def restores(self, photo: Photo) -> bool:
        """Whether the file brings its photo back from the trash."""
        return True

    def record(self, arrived: Arrived, arrival: Arrival) -> None:
        """Runs in the transaction that adds or restores the photo, before anyone can see it."""


def check_size(size: int) -> None:
    if size > settings.MAX_FILE_BYTES:
        limit = settings.MAX_FILE_BYTES // 2**30
        raise UnreadableMedia(f"The file is too large: the limit is {limit} GB.")


def storable(text: str) -> str:
    """One line that any database takes. Bytes that are no UTF-8 are spelt out, as \\xe9."""
    try:
        text = text.encode(errors="surrogateescape").decode(errors="backslashreplace")
    except UnicodeEncodeError:
        text = text.encode(errors="replace").decode()
    return "".join(" " if unicodedata.category(c) == "Cc" else c for c in text)


def clean_filename(name: str) -> str:
    """One line of valid text, short enough to store, with its extension kept."""
    name = unicodedata.normalize("NFC", storable(name)).strip()
    return (name if len(name) <= 255 else name[:240] + name[-15:]) or "photo"


def media_files(owner: User) -> QuerySet[MediaFile]:
    return MediaFile.objects.filter(photo__owner=owner).exclude(role=Role.SIDECAR)


def add_photo(
    owner: User, incoming: storage.Incoming, filename: str, modified: datetime | None = None
) -> tuple[Photo, bool]:
    """The owner's photo with this content, and whether the content is new. Durable on return."""
    return take_in(owner, Arrival(incoming, filename, modified))[:2]


def take_in(owner: User, arrival: Arrival, reception: Reception | None = None) -> Arrived:
    incoming, reception = arrival.incoming, reception or Reception()
    check_size(incoming.size)
    media = None if _known_file(owner, incoming) else sandbox.run(read_media, incoming.path)
    give_way()
    # The halves of a Live Photo take turns, so that the second one sees the first.
    pair = [media.metadata.content_id] if media and media.metadata.content_id else []
    with storage.content_lock(incoming.sha256, *map(_hash, pair)):
        if file := _known_file(owner, incoming):
            return _meet_again(owner, file, arrival, reception)
        # The photo that we saw a moment ago may have been deleted since.
        media = media or sandbox.run(read_media, incoming.path)
        if not arrival.in_place:
            check_quota(owner, incoming.size)
            storage.keep(incoming)
        if arrival.replaces and not is_edit_of(arrival.replaces, media):
            arrival = replace(arrival, replaces=None)
        with transaction.atomic():
            photo = _place(owner, arrival, media, reception)
            if arrival.from_guest:
                withhold(photo)
            arrived = Arrived(photo, new=True)
            reception.record(arrived, arrival)
        return arrived


def _known_file(owner: User, incoming: storage.Incoming) -> MediaFile | None:
    # Most files are new, and this query costs a third of the full one.
    if not MediaFile.objects.filter(sha256=incoming.sha256).exists():
        return None
    same = media_files(owner).filter(sha256=incoming.sha256).select_related("photo")
    # After a merge of duplicates, one clip may belong to the keeper and to a photo in the trash.
    return same.order_by(F("photo__trashed_at").asc(nulls_first=True)).first()


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _meet_again(owner: User, file: MediaFile, arrival: Arrival, reception: Reception) -> Arrived:
    photo = file.photo
    if not arrival.in_place:
        _keep_copy(owner, file, arrival.incoming)
    elif file.source_path not in ("", arrival.source_path) and not _is_in_place(file):
        _follow_move(file, arrival)
    with transaction.atomic():
        restored = bool(photo.trashed_at) and not arrival.in_place and reception.restores(photo)
        if restored:
            photo.trashed_at = None
            photo.save(update_fields=["trashed_at"])
        arrived = Arrived(photo, new=False, restored=restored)
        reception.record(arrived, arrival)
    return arrived


def _keep_copy(owner: User, file: MediaFile, incoming: storage.Incoming) -> None:
    if file.source_path:
        check_quota(owner, file.size)
    storage.keep(incoming)
    if file.source_path:
        MediaFile.objects.filter(id=file.id).update(source_path="")


def _is_in_place(file: MediaFile) -> bool:
    try:
        return storage.Incoming.at(Path(file.source_path)).sha256 == file.sha256
    except OSError:
        return False


@transaction.atomic
def _follow_move(file: MediaFile, arrival: Arrival) -> None:
    file.source_path, file.name = arrival.source_path, clean_filename(arrival.filename)
    file.save(update_fields=["source_path", "name"])
    if file.role == Role.ORIGINAL:
        file.photo.filename = file.name
        file.photo.save(update_fields=["filename"])
        annotations.refresh_search_text(file.photo)


def _place(owner: User, arrival: Arrival, media: Media, reception: Reception) -> Photo:
    old = arrival.replaces
    if old and old.role == Role.MOTION:
        old.delete()
        return _add_clip(old.photo, arrival, media)
    if old:
        with facts.changing_files(old.photo) as photo:
            old.delete()
            _replace_original(photo, arrival, media)
        return photo
    other_half = _other_half(owner, arrival, media)
    if other_half is None:
        return _create(owner, arrival, media)
    if media.kind == "video":
        return _add_clip(other_half, arrival, media)
    # The video's row becomes the photo, so that its id, albums and annotations hold.
    with facts.changing_files(other_half) as photo:
        photo.files.filter(role=Role.ORIGINAL).update(role=Role.MOTION)
        if reception.restores(photo):
            photo.trashed_at = None
        _replace_original(photo, arrival, media)
    return photo


def _other_half(owner: User, arrival: Arrival, media: Media) -> Photo | None:
    if not media.metadata.content_id:
        return None
    halves = owner.photos.filter(reading__content_id=media.metadata.content_id, has_motion=False)
    # An edited copy carries its original's identifier.
    stem = PurePosixPath(arrival.filename).stem
    return min(
        halves.exclude(kind=media.kind),
        key=lambda half: (PurePosixPath(half.filename).stem != stem, half.added_at),
        default=None,
    )


def _add_file(photo: Photo, role: str, arrival: Arrival, media: Media) -> None:
    photo.files.create(
        role=role,
        sha256=arrival.incoming.sha256,
        size=arrival.incoming.size,
        mime=media.mime,
        name=clean_filename(arrival.filename),
        source_path=arrival.source_path,
    )


def _add_clip(photo: Photo, arrival: Arrival, media: Media) -> Photo:
    _add_file(photo, Role.MOTION, arrival, media)
    photo.has_motion = True
    photo.save(update_fields=["has_motion"])
    storage.remove_derived(photo.id, "video-*")
    return photo


def _shape(arrival: Arrival, media: Media) -> dict[str, Any]:
    names = ("kind", "width", "height", "color", "duration", "has_motion")
    identity = {"sha256": arrival.incoming.sha256, "filename": clean_filename(arrival.filename)}
    return identity | {name: getattr(media, name) for name in names}


def _create(owner: User, arrival: Arrival, media: Media) -> Photo:
    now = datetime.now().replace(microsecond=0)
    photo = Photo(owner=owner, timeline_at=now, **_shape(arrival, media))
    reading = facts.reading_of(photo, media, arrival.modified)
    told = facts.told_by(reading, [])
    facts.set_fields(photo, Metadata(), told)
    photo.city, photo.region, photo.country = names_at(photo.lat, photo.lon).values()
    photo.save()
    reading.save(force_insert=True)
    _add_file(photo, Role.ORIGINAL, arrival, media)
    facts.set_annotations(photo, Metadata(), told)
    details_changed.send(Photo, photo=photo, place_is_named=True)
    renditions.announce_pixels(photo, media)
    return photo


def _replace_original(photo: Photo, arrival: Arrival, media: Media) -> None:
    _add_file(photo, Role.ORIGINAL, arrival, media)
    shown = renditions.decode(photo) if photo.rotation else media
    for name, value in _shape(arrival, shown).items():
        setattr(photo, name, value)
    photo.has_motion |= photo.files.filter(role=Role.MOTION).exists()
    photo.revision += 1
    photo.save()
    facts.reading_of(photo, media, arrival.modified).save()
    storage.remove_derived(photo.id)
    renditions.announce_pixels(photo, shown)
