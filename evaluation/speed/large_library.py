"""Growing a library of a few photos into a large one, by rows made in bulk."""

from collections.abc import Iterator
from copy import copy
from datetime import datetime, timedelta
from itertools import islice
from typing import Any, TypeVar
from uuid import uuid4

import numpy as np
from django.db import models, transaction

from albums import storage
from albums.duplicates.fingerprints import FINGERPRINT_BYTES
from albums.editing.models import Look
from albums.models import PersonTag, Photo
from albums.photos import renditions
from albums.photos.annotations import person_named, search_text
from albums.places.naming import names_at

Row = TypeVar("Row", bound=models.Model)
FIRST_DAY, YEARS = datetime(2011, 1, 1), 15
PHOTOS_AN_OUTING = 25
PEOPLE = 30
BATCH = 2000


def multiply_photos(
    count: int, index_rows: Iterator[dict[str, bytes]], captions: list[str]
) -> None:
    """Add outings over fifteen years across Europe.

    A third have a person, one in ten has a caption, and one in 50 a near copy.
    """
    sources = [
        (p, p.original, p.indexes.get(), renditions.thumbnail(p)) for p in Photo.objects.all()
    ]
    people = [person_named(sources[0][0].owner_id, f"Person {n}") for n in range(PEOPLE)]
    random = np.random.default_rng(0)
    shots = islice(_shots(random), count - len(sources))
    while batch := list(islice(shots, BATCH)):
        rows: dict[type[models.Model], list[Any]] = {}
        fingerprint = random.bytes(FINGERPRINT_BYTES)
        for number, details in enumerate(batch):
            source, file, index, thumbnail = sources[random.integers(len(sources))]
            details["filename"] = f"IMG_{random.integers(10_000):04}.JPG"
            details["caption"] = "" if number % 10 else captions[random.integers(len(captions))]
            photo = _like(source, id=uuid4(), sha256=random.bytes(32).hex(), **details)
            tagged = [] if number % 3 else [people[random.integers(PEOPLE)]]
            photo.search_text = search_text(photo, [person.name for person in tagged])
            link = storage.derived_path(photo.id, thumbnail.name.partition(".")[2])
            link.parent.mkdir(exist_ok=True)
            link.hardlink_to(thumbnail)
            fingerprint = random.bytes(FINGERPRINT_BYTES) if number % 50 else fingerprint
            made = [
                photo,
                _like(file, id=None, photo_id=photo.id),
                _like(index, id=None, photo_id=photo.id, **next(index_rows)),
                Look(photo=photo, fingerprint=fingerprint, clarity=random.random()),
                *(PersonTag(photo=photo, person=person) for person in tagged),
            ]
            for row in made:
                rows.setdefault(type(row), []).append(row)
        with transaction.atomic():
            for model, new in rows.items():
                model._default_manager.bulk_create(new)


def _like(row: Row, **changes: Any) -> Row:
    other = copy(row)
    for name, value in changes.items():
        setattr(other, name, value)
    return other


def _shots(random: np.random.Generator) -> Iterator[dict[str, Any]]:
    while True:
        at = FIRST_DAY + timedelta(minutes=int(random.integers(YEARS * 365 * 24 * 60)))
        lat, lon = (38.72, -9.14) if random.random() < 0.5 else random.uniform((40, -5), (55, 25))
        place = {"lat": float(lat), "lon": float(lon), **names_at(lat, lon)}
        for _ in range(random.geometric(1 / PHOTOS_AN_OUTING)):
            at += timedelta(seconds=int(random.exponential(300)))
            yield {"taken_local": at, "timeline_at": at, "date_source": "exif", **place}
