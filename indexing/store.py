"""Index rows in the database."""

import numpy as np
from django.conf import settings
from django.db import transaction

from albums.models import Photo
from indexing.indexer import index_version
from indexing.models import IndexVersion, SemanticIndex
from indexing.row import GRID, IndexRow


def current_version() -> IndexVersion:
    return IndexVersion.objects.get_or_create(name=index_version(settings.FEATURES))[0]


def save_row(photo: Photo, row: IndexRow) -> None:
    """Replace the photo's row, unless the photo has been changed or deleted meanwhile."""
    version = current_version()
    with transaction.atomic():
        # Writers take turns, so ids are committed in order and readers can follow by id alone.
        IndexVersion.objects.select_for_update().get(id=version.id)
        if not Photo.objects.select_for_update().filter(id=photo.id, revision=photo.revision):
            return
        photo.indexes.all().delete()
        SemanticIndex.objects.create(
            photo=photo,
            version=version,
            grid=row.grid.tobytes(),
            embedding=row.embedding.tobytes(),
            word_cells=row.word_cells.tobytes(),
            cell_features=row.cell_features.tobytes(),
        )


def as_row(stored: SemanticIndex) -> IndexRow:
    return IndexRow(
        grid=np.frombuffer(stored.grid, np.uint8).reshape(-1, GRID, GRID),
        embedding=np.frombuffer(stored.embedding, np.float16),
        word_cells=_cells(stored.word_cells),
        cell_features=_cells(stored.cell_features),
    )


def _cells(data: bytes | memoryview) -> np.ndarray:
    return np.frombuffer(data, np.int8).reshape(GRID, GRID, len(data) // GRID**2)
