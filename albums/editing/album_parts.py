"""The parts of an album that an act can change, read and written as plain JSON values."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet

from albums.models import Album, AlbumMember, AlbumPhoto, Photo
from albums.sharing.models import Removal
from common.batches import batches

Row = dict[str, Any] | None
"""None stands for no row."""


@dataclass(frozen=True)
class Part:
    """Columns that change together, in rows that `key` tells apart."""

    model: type[Model]
    key: str
    columns: tuple[str, ...]
    # Needed only to make a deleted row again.
    carried: tuple[str, ...] = ()

    @property
    def is_about_photos(self) -> bool:
        return self.model is Photo or self.key == "photo_id"

    def read(self, album: Album, photos: Iterable[Any]) -> dict[str, Row]:
        rows = self._rows(album)
        if self.is_about_photos:
            rows = rows.filter(**{f"{self.key}__in": photos})
        found = list(rows.values(self.key, *self.columns, *self.carried))
        # Django's own encoder would cut times short.
        return {row.pop(self.key): row for row in json.loads(json.dumps(found, default=str))}

    def settings(self, row: Row) -> Row:
        return row and {column: row[column] for column in self.columns}

    def write(self, album: Album, wanted: dict[str, Row], present: dict[str, Row]) -> None:
        """A photo that has been deleted meanwhile gets no row, and is no cover."""
        rows, keys_by_value = self._rows(album), defaultdict(list)
        new = {key: row for key, row in wanted.items() if row and key not in present}
        rows.bulk_create(
            self.model(album=album, **{self.key: key}, **new[key])
            for key in (_still_there(new) if self.is_about_photos else new)
        )
        for key, row in wanted.items():
            if row and row.get("cover_id") and not _still_there([row["cover_id"]]):
                row["cover_id"] = None
            keys_by_value[json.dumps(self.settings(row))].append(key)
        for value, keys in keys_by_value.items():
            for some in batches(keys):
                chosen = rows.filter(**{f"{self.key}__in": some})
                if (columns := json.loads(value)) is None:
                    chosen.delete()
                else:
                    # New rows too, since their dates of creation were set to now.
                    chosen.update(**columns)

    def _rows(self, album: Album) -> QuerySet[Any]:
        owning = {Album: "id", Photo: "album_entries__album"}.get(self.model, "album")
        return self.model._default_manager.filter(**{owning: album.id})


def _still_there(photo_ids: Iterable[str]) -> list[str]:
    return [str(id) for id in Photo.objects.filter(id__in=photo_ids).values_list("id", flat=True)]


PARTS = {
    "name": Part(Album, "id", ("name",)),
    "description": Part(Album, "id", ("description",)),
    "cover": Part(Album, "id", ("cover_id",)),
    "order": Part(Album, "id", ("order",)),
    "household": Part(Album, "id", ("household_role", "household_since")),
    "members": Part(AlbumMember, "user_id", ("role", "since"), ("id",)),
    "entries": Part(
        AlbumPhoto,
        "photo_id",
        ("granted_at", "declined", "automatic"),
        ("id", "position", "added_by_id"),
    ),
    "removals": Part(Removal, "photo_id", ("at",)),
    "trash": Part(Photo, "id", ("trashed_at",)),
}
