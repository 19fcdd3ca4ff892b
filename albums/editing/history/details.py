"""The aspects that make up a photo's own details."""

from collections.abc import Callable, Iterable
from copy import copy
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction

from albums import storage
from albums.editing.changes import TIMES, turn_box
from albums.editing.history.aspect import Aspect, Change, Scope, Values, plain
from albums.editing.history.verbs import Pairs, as_pairs
from albums.media.types import Media
from albums.models import Keyword, Person, PersonTag, Photo
from albums.photos import renditions
from albums.photos.annotations import refresh_search_texts
from albums.places.naming import names_at
from albums.signals import details_changed
from common.text import fold


class Detail(Aspect):
    def __init__(self, name: str, merged_by: str = "") -> None:
        """`merged_by` is the verb that gives a duplicate's value to the photo that is kept."""
        self.name, self.merged_by = name, merged_by

    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        rows = Photo.objects.filter(id__in=subjects).values_list("id", self.name)
        return {photo_id: plain(value) for photo_id, value in rows}

    def write(self, scope: Scope, values: Values) -> None:
        alike: dict[Any, list[UUID]] = {}
        for photo_id, value in values.items():
            alike.setdefault(value, []).append(photo_id)
        for value, ids in alike.items():
            Photo.objects.filter(id__in=ids).update(**{self.name: value})

    def carry(self, keeper: Photo, other: Photo) -> Iterable[Change]:
        if self.merged_by and (value := self.read([], [other.id])[other.id]):
            yield Change(self.name, keeper.id, self.merged_by, value)


class Caption(Detail):
    def write(self, scope: Scope, values: Values) -> None:
        super().write(scope, values)
        _refresh(values)


class Date(Detail):
    COLUMNS = (*TIMES, "date_source", "offset_minutes")

    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        rows = Photo.objects.filter(id__in=subjects).values("id", *self.COLUMNS)
        return {row["id"]: {name: plain(row[name]) for name in self.COLUMNS} for row in rows}

    def write(self, scope: Scope, values: Values) -> None:
        for photo in Photo.objects.filter(id__in=values):
            date = values[photo.id]
            _save(photo, date | {at: date[at] and datetime.fromisoformat(date[at]) for at in TIMES})


class Place(Detail):
    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        rows = Photo.objects.filter(id__in=subjects).values_list("id", "lat", "lon")
        return {photo_id: None if lat is None else [lat, lon] for photo_id, lat, lon in rows}

    def write(self, scope: Scope, values: Values) -> None:
        for photo in Photo.objects.filter(id__in=values):
            lat, lon = values[photo.id] or (None, None)
            _save(photo, {"lat": lat, "lon": lon, **names_at(lat, lon)})
        _refresh(values)


class Rotation(Detail):
    slow = True

    def writer(self, expected: Values) -> Callable[[Scope, Values], None]:
        decoded = {
            (photo.id, expected[photo.id]): _decode_turned(photo, expected[photo.id])
            for photo in Photo.objects.filter(id__in=expected)
        }
        return partial(self._turn_all, decoded)

    def _turn_all(self, decoded: dict[tuple[UUID, int], Media], _: Scope, values: Values) -> None:
        for photo in Photo.objects.filter(id__in=values):
            rotation = values[photo.id]
            media = decoded.get((photo.id, rotation)) or _decode_turned(photo, rotation)
            _turn(photo, rotation, media)


class Names(Detail):
    def reconcile(self, expected: Pairs, found: Pairs, wanted: Pairs) -> Pairs:
        """Name by name, so that one which an import has added does not hold up the others."""
        was, now = dict(expected), dict(found)
        lost = was.keys() - now.keys()
        gained = {key: now[key] for key in now if key not in was or was[key] != now[key]}
        return as_pairs({key: payload for key, payload in wanted if key not in lost} | gained)


class Keywords(Names):
    """Pairs of a folded name and the name as it was written."""

    relation = "albums.Keyword"

    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        values: Values = {photo_id: [] for photo_id in existing_photos(subjects)}
        for photo_id, name in Keyword.objects.filter(photo__in=values).values_list("photo", "name"):
            values[photo_id].append([fold(name), name])
        return values

    def write(self, scope: Scope, values: Values) -> None:
        Keyword.objects.filter(photo__in=values).delete()
        Keyword.objects.bulk_create(
            Keyword(photo_id=photo_id, name=name)
            for photo_id, pairs in values.items()
            for _, name in pairs
        )
        _refresh(values)


class People(Names):
    """Pairs of a person's id and their face on the unrotated photo, which no rotation outdates."""

    relation = "albums.PersonTag"

    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        values: Values = {photo_id: [] for photo_id in existing_photos(subjects)}
        tags = PersonTag.objects.filter(photo__in=values).order_by("id")
        for photo_id, person, box, turn in tags.values_list(
            "photo", "person", "box", "photo__rotation"
        ):
            values[photo_id].append([str(person), turn_box(box, -turn)])
        return values

    def write(self, scope: Scope, values: Values) -> None:
        named = {person for pairs in values.values() for person, _ in pairs}
        people = {str(person.id): person for person in Person.objects.filter(id__in=named)}
        turns = ROTATION.read([], list(values))
        PersonTag.objects.filter(photo__in=values).delete()
        PersonTag.objects.bulk_create(
            PersonTag(photo_id=photo_id, person=people[person], box=turn_box(box, turns[photo_id]))
            for photo_id, pairs in values.items()
            for person, box in pairs
            if person in people
        )
        _refresh(values)

    def carry(self, keeper: Photo, other: Photo) -> Iterable[Change]:
        for change in super().carry(keeper, other):
            faces = [[person, carried_box(box, keeper, other)] for person, box in change.argument]
            yield change._replace(argument=faces)


CAPTION = Caption("caption", merged_by="join")
RATING = Detail("rating", merged_by="raise")
DATE = Date("date", merged_by="trust")
PLACE = Place("place", merged_by="fill")
ROTATION = Rotation("rotation")
KEYWORDS = Keywords("keywords", merged_by="add")
PEOPLE = People("people", merged_by="add")
HIDDEN = Detail("hidden")
TRASHED = Detail("trashed_at")
DETAILS = (CAPTION, RATING, DATE, PLACE, ROTATION, KEYWORDS, PEOPLE, HIDDEN, TRASHED)


def existing_photos(ids: Iterable[Any]) -> list[UUID]:
    return list(Photo.objects.filter(id__in=ids).values_list("id", flat=True))


def carried_box(box: list[float] | None, keeper: Photo, other: Photo) -> list[float] | None:
    """Duplicates are alike as they are displayed, and boxes are kept on the unrotated photo."""
    return turn_box(box, other.rotation - keeper.rotation)


def _refresh(values: Values) -> None:
    refresh_search_texts(Photo.objects.filter(id__in=values))


def _save(photo: Photo, fields: dict[str, Any]) -> None:
    fields = {name: value for name, value in fields.items() if value != getattr(photo, name)}
    for name, value in fields.items():
        setattr(photo, name, value)
    photo.save(update_fields=list(fields))
    details_changed.send(Photo, photo=photo, place_is_named=True)


def _decode_turned(photo: Photo, rotation: int) -> Media:
    turned = copy(photo)
    turned.rotation = rotation
    return renditions.decode(turned)


def _turn(photo: Photo, rotation: int, media: Media) -> None:
    for tag in PersonTag.objects.filter(photo=photo, box__isnull=False):
        tag.box = turn_box(tag.box, rotation - photo.rotation)
        tag.save(update_fields=["box"])
    stale = f"*-{photo.revision}.*"
    transaction.on_commit(lambda: storage.remove_derived(photo.id, stale))
    photo.rotation, photo.revision = rotation, photo.revision + 1
    photo.width, photo.height = media.width, media.height
    photo.save(update_fields=["rotation", "revision", "width", "height"])
    renditions.announce_pixels(photo, media)
