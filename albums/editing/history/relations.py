"""The aspects that lie in rows which point at a photo.

Models are named by their labels, since later apps add some.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from albums import storage
from albums.editing.history.aspect import Aspect, Change, Scope, Values, plain
from albums.editing.history.details import existing_photos
from albums.editing.models import Merger
from albums.models import MediaFile, Photo


class Related(Aspect):
    def __init__(self, name: str, relation: str) -> None:
        self.name, self.relation = name, relation

    def rows(self, **lookups: Any) -> QuerySet[Any]:
        return apps.get_model(self.relation).objects.filter(**lookups)


class Mark(Related):
    """The one row that a photo can have within a scope: its other columns, or None."""

    def __init__(self, name: str, relation: str, *keys: str, merged_by: str = "fill") -> None:
        super().__init__(name, relation)
        self.keys, self.merged_by = keys, merged_by

    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        rows = self.rows(**self._lookups(scope), photo__in=subjects)
        marks = {row.photo_id: self._value(row) for row in rows}
        return {photo_id: marks.get(photo_id) for photo_id in existing_photos(subjects)}

    def write(self, scope: Scope, values: Values) -> None:
        lookups = self._lookups(scope)
        rows = self.rows(**lookups)
        rows.filter(photo__in=[id for id, value in values.items() if value is None]).delete()
        wanted = {photo_id: value for photo_id, value in values.items() if value is not None}
        alike: dict[tuple[Any, ...], list[UUID]] = {}
        for photo_id in rows.filter(photo__in=wanted).values_list("photo", flat=True):
            alike.setdefault(tuple(wanted.pop(photo_id).items()), []).append(photo_id)
        for columns, ids in alike.items():
            rows.filter(photo__in=ids).update(**dict(columns))
        rows.bulk_create(
            (rows.model(photo_id=id, **lookups, **value) for id, value in wanted.items()),
            ignore_conflicts=True,
        )

    def carry(self, keeper: Photo, other: Photo) -> Iterable[Change]:
        for row in self.rows(photo=other).order_by("id"):
            aspect = self.within(*(getattr(row, key) for key in self.keys))
            yield Change(aspect, keeper.id, self.merged_by, self._value(row))

    def _lookups(self, scope: Scope) -> dict[str, str]:
        return dict(zip(self.keys, scope, strict=True))

    def _value(self, row: Any) -> dict[str, Any]:
        return {
            field.attname: plain(getattr(row, field.attname))
            for field in row._meta.concrete_fields
            if field.attname not in ("id", "photo_id", *self.keys)
            and not getattr(field, "auto_now_add", False)
        }


class AlbumEntry(Mark):
    def reconcile(self, expected: Any, found: Any, wanted: Any) -> Any:
        """An entry that has only been moved within its album is still the same entry."""
        if expected and found:
            position = {"position": found["position"]}
            expected, wanted = expected | position, wanted and wanted | position
        return super().reconcile(expected, found, wanted)


class Pointer(Related):
    """Which photo a row points at. The subject is the row, which can pass through many merges."""

    def __init__(self, name: str, relation: str, column: str) -> None:
        super().__init__(name, relation)
        self.column = column

    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        rows = self.rows(id__in=subjects).values_list("id", self.column)
        return {row_id: {"photo": plain(photo_id)} for row_id, photo_id in rows}

    def write(self, scope: Scope, values: Values) -> None:
        for row_id, value in values.items():
            if existing_photos([value["photo"]]):
                self.rows(id=row_id).update(**{self.column: value["photo"]})

    def carry(self, keeper: Photo, other: Photo) -> Iterable[Change]:
        move = {"from": {"photo": str(other.id)}, "to": {"photo": str(keeper.id)}}
        for row in self.rows(**{self.column: other.id}):
            yield Change(self.name, row.id, "move", move)


class KeptWith(Related):
    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        looks = self.rows(photo__in=subjects).values_list("photo", "kept_with")
        return {photo_id: plain(mark) for photo_id, mark in looks}

    def write(self, scope: Scope, values: Values) -> None:
        for mark in set(values.values()):
            self.rows(photo__in=[id for id in values if values[id] == mark]).update(kept_with=mark)


class Clip(Aspect):
    """A motion clip that is a file of its own."""

    name, relation = "clip", "albums.MediaFile"
    COLUMNS = ("sha256", "size", "mime", "name", "source_path")

    def value(self, clip: MediaFile) -> dict[str, Any]:
        return {column: getattr(clip, column) for column in self.COLUMNS}

    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        clips = MediaFile.objects.filter(photo__in=subjects, role=MediaFile.Role.MOTION)
        found = {clip.photo_id: self.value(clip) for clip in clips}
        return {photo_id: found.get(photo_id) for photo_id in existing_photos(subjects)}

    def write(self, scope: Scope, values: Values) -> None:
        for photo in Photo.objects.filter(id__in=values):
            for clip in photo.files.filter(role=MediaFile.Role.MOTION):
                clip.delete()
                transaction.on_commit(partial(storage.remove_if_unused, clip.sha256))
                transaction.on_commit(partial(storage.remove_derived, photo.id, "video-*"))
            if values[photo.id]:
                photo.files.create(role=MediaFile.Role.MOTION, **values[photo.id])
            photo.has_motion = bool(values[photo.id])
            photo.save(update_fields=["has_motion"])


class MergedInto(Aspect):
    """The subject is a photo or a person."""

    name = "merged_into"

    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        mergers = Merger.objects.filter(gone__in=subjects)
        found = {row.gone: {"kept": plain(row.kept), "at": plain(row.at)} for row in mergers}
        return dict.fromkeys(subjects) | found

    def write(self, scope: Scope, values: Values) -> None:
        Merger.objects.filter(gone__in=values).delete()
        Merger.objects.bulk_create(
            Merger(gone=gone, **value) for gone, value in values.items() if value
        )

    def carry(self, keeper: Photo, other: Photo) -> Iterable[Change]:
        return [self.change(other.id, keeper.id)]

    def change(self, gone: UUID, kept: UUID) -> Change:
        return Change(self.name, gone, "set", {"kept": str(kept), "at": plain(timezone.now())})


FAVOURITE = Mark("favourite", "albums.Favourite", "user_id")
ANSWER = Mark("answer", "retrieval.EventLabel", "event_id", "user_id")
KEPT_WITH = KeptWith("kept_with", "browsing.Look")
CLIP = Clip()
MERGED_INTO = MergedInto()
RELATIONS = (
    FAVOURITE,
    ANSWER,
    Mark("like", "sharing.Like", "author_id"),
    AlbumEntry("entry", "albums.AlbumPhoto", "album_id", merged_by="enter"),
    Pointer("comment", "sharing.Comment", "photo_id"),
    Pointer("cover", "albums.Album", "cover_id"),
    KEPT_WITH,
    CLIP,
    MERGED_INTO,
)
