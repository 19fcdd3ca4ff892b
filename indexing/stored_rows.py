"""Index rows in the database.

Searches read `SemanticIndex`, whose rows are all of one version. Rows of another version collect
in `NextIndex` until every photo has one, and then replace the old ones all at once.
"""

from uuid import UUID

import numpy as np
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Max

from albums.models import Photo
from indexing.extractors.indexer import index_version
from indexing.models import IndexVersion, NextIndex, SemanticIndex
from indexing.row import GRID, IndexRow
from indexing.vocabulary import PLANES


def wanted_version() -> IndexVersion:
    """What this process makes of a photo."""
    name = index_version(settings.FEATURES)
    return IndexVersion.objects.get_or_create(name=name, defaults={"planes": PLANES})[0]


def current_version() -> IndexVersion:
    """What searches read."""
    first_row = SemanticIndex.objects.order_by("id").values("version")[:1]
    return IndexVersion.objects.filter(id=first_row).first() or wanted_version()


def newest_row() -> int:
    return SemanticIndex.objects.aggregate(newest=Max("id", default=0))["newest"]


def is_moving() -> bool:
    return current_version().name != index_version(settings.FEATURES)


def _take_turn() -> dict[str, UUID]:
    """Writers take turns, so ids are committed in order and readers can follow by id alone.

    Returns every version's id by its name.
    """
    return dict(IndexVersion.objects.select_for_update().order_by("id").values_list("name", "id"))


@transaction.atomic
def save_row(photo: Photo, row: IndexRow) -> None:
    """Replace the photo's row, unless the photo has been changed or deleted meanwhile."""
    name, versions = index_version(settings.FEATURES), _take_turn()
    if name not in versions:
        wanted_version()
        versions = _take_turn()
    unchanged = Photo.objects.select_for_update().filter(id=photo.id, revision=photo.revision)
    if not unchanged.values_list("id"):
        return
    table: type[SemanticIndex | NextIndex] = SemanticIndex
    if len(versions) > 1:
        NextIndex.objects.filter(photo=photo).delete()
        table = NextIndex if is_moving() else SemanticIndex
    table.objects.filter(photo=photo).delete()
    table.objects.create(
        photo=photo,
        version_id=versions[name],
        grid=row.grid.tobytes(),
        embedding=row.embedding.tobytes(),
        word_cells=row.word_cells.tobytes(),
        cell_features=row.cell_features.tobytes(),
    )


@transaction.atomic
def switch_to_next() -> None:
    _take_turn()
    if not is_moving():
        return
    NextIndex.objects.exclude(version=wanted_version()).delete()
    SemanticIndex.objects.only("id").delete()
    columns = "photo_id, version_id, grid, embedding, word_cells, cell_features"
    searched, collected = SemanticIndex._meta.db_table, NextIndex._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {searched} ({columns}) SELECT {columns} FROM {collected}")
    NextIndex.objects.all().delete()


def in_todays_planes(grids: np.ndarray, version: IndexVersion) -> np.ndarray:
    """Grids (n, planes, ...) of any vocabulary. A concept that it lacked is found nowhere."""
    if tuple(version.planes) == PLANES:
        return grids
    padded = np.concatenate([grids, np.zeros_like(grids[:, :1])], axis=1)
    return padded[:, [version.planes.index(p) if p in version.planes else -1 for p in PLANES]]


def as_row(stored: SemanticIndex) -> IndexRow:
    grid = np.frombuffer(stored.grid, np.uint8).reshape(1, -1, GRID, GRID)
    return IndexRow(
        grid=in_todays_planes(grid, stored.version)[0],
        embedding=np.frombuffer(stored.embedding, np.float16),
        word_cells=_cells(stored.word_cells),
        cell_features=_cells(stored.cell_features),
    )


def _cells(data: bytes | memoryview) -> np.ndarray:
    return np.frombuffer(data, np.int8).reshape(GRID, GRID, len(data) // GRID**2)
