"""What a photo's files say about it, and bringing the photo into line without undoing edits."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial

from django.db import transaction

from albums import storage
from albums.media.dates import settle_capture
from albums.media.pixels import orient_box, turned
from albums.media.sidecar_names import is_json
from albums.media.sidecars import merge, read_sidecar
from albums.media.types import Capture, Face, Media, Metadata
from albums.models import Favourite, MediaFile, Photo, Reading
from albums.photos import annotations
from albums.signals import details_changed
from common.text import fold

_GROUPS = (("lat", "lon"), ("make",), ("model",), ("caption",), ("rating",))


def reading_of(photo: Photo, media: Media, modified: datetime | None) -> Reading:
    facts = asdict(media.metadata)
    if capture := facts["capture"]:
        capture["local"] = capture["local"].isoformat()
    facts |= {"filename": photo.filename, "modified": modified and modified.isoformat()}
    content_id = media.metadata.content_id[:200]
    return Reading(photo=photo, facts=facts, content_id=content_id, playable=media.playable)


def embedded(reading: Reading) -> Metadata:
    facts = {k: v for k, v in reading.facts.items() if k not in ("filename", "modified")}
    if capture := facts["capture"]:
        facts["capture"] = Capture(**capture | {"local": datetime.fromisoformat(capture["local"])})
    facts["people"] = [Face(**face) for face in facts["people"]]
    return Metadata(**facts)


def told_by(reading: Reading, sidecars: list[Metadata]) -> Metadata:
    known = embedded(reading)
    for sidecar in sorted(sidecars, key=lambda sidecar: sidecar.is_edit):
        known = merge(known, sidecar)
    # Two copies of one photo may each bring keywords in a sidecar of their own.
    keywords = [keyword for sidecar in sidecars for keyword in sidecar.keywords]
    modified = reading.facts["modified"] and datetime.fromisoformat(reading.facts["modified"])
    capture = settle_capture(known, None, reading.facts["filename"], modified)
    return replace(known, capture=capture, keywords=keywords or known.keywords)


def _told(photo: Photo) -> Metadata:
    sidecars = []
    for file in photo.files.filter(role=MediaFile.Role.SIDECAR).order_by("id"):
        with suppress(FileNotFoundError):
            sidecars.append(read_sidecar(storage.path_of(file).read_bytes()) or Metadata())
    reading = Reading.objects.filter(photo=photo).first()
    blank = asdict(Metadata()) | {"filename": "", "modified": None}
    return told_by(reading or Reading(facts=blank), sidecars)


@contextmanager
def changing_files(photo: Photo) -> Iterator[Photo]:
    """Yields the photo, locked. Afterwards it says what its files now say, but for its edits."""
    with transaction.atomic():
        photo = Photo.objects.select_for_update().get(id=photo.id)
        before = _told(photo)
        yield photo
        after = _told(photo)
        set_fields(photo, before, after)
        photo.save()
        set_annotations(photo, before, after)
        details_changed.send(Photo, photo=photo)


def set_fields(photo: Photo, before: Metadata, after: Metadata) -> None:
    for names in _GROUPS:
        if all(getattr(photo, name) == getattr(before, name) for name in names):
            for name in names:
                setattr(photo, name, getattr(after, name))
    was = before.capture and before.capture.local.replace(microsecond=0)
    source = before.capture.source if before.capture else ""
    if after.capture and (photo.taken_local, photo.date_source) == (was, source):
        photo.set_capture(after.capture)


def set_annotations(photo: Photo, before: Metadata, after: Metadata) -> None:
    """Only differences count, so a keyword or a person that the user took away stays away."""
    if dropped := set(before.keywords) - set(after.keywords):
        photo.keywords.filter(name__in=dropped).delete()
    annotations.add_keywords(photo, [k for k in after.keywords if k not in before.keywords])
    old, new = ({fold(face.name): face for face in told.people} for told in (before, after))
    if gone := old.keys() - new.keys():
        photo.person_tags.filter(person__folded_name__in=gone).delete()
    turn = turned(1, photo.rotation)
    faces = [face for name, face in new.items() if name not in old]
    annotations.tag_people(
        photo, [replace(f, box=f.box and orient_box(f.box, turn)) for f in faces]
    )
    if after.favorite and not before.favorite:
        Favourite.objects.get_or_create(photo=photo, user_id=photo.owner_id)
    annotations.refresh_search_text(photo)


def add_sidecar(photo: Photo, name: str, content: bytes, supersede: bool = False) -> None:
    """With `supersede` it is a newer version of the photo's sidecar of that name."""
    sidecars = photo.files.filter(role=MediaFile.Role.SIDECAR)
    if sidecars.filter(sha256=hashlib.sha256(content).hexdigest()).exists():
        return
    with storage.receive(io.BytesIO(content)) as incoming:
        with storage.content_lock(incoming.sha256):
            storage.keep(incoming)
            with changing_files(photo):
                outdated = list(sidecars.filter(name=name)) if supersede else []
                sidecars.filter(id__in=[file.id for file in outdated]).delete()
                mime = "application/json" if is_json(name) else "application/rdf+xml"
                sidecars.get_or_create(
                    photo=photo,
                    role=MediaFile.Role.SIDECAR,
                    sha256=incoming.sha256,
                    defaults={"size": incoming.size, "mime": mime, "name": name},
                )
        for file in outdated:
            transaction.on_commit(partial(storage.remove_if_unused, file.sha256))
