"""Stored index rows as the arrays that detectors read."""

from collections.abc import Iterable
from uuid import UUID

import numpy as np
from django.db.models import QuerySet

from albums.jobs.job_queue import NotYet
from albums.models import Photo
from indexing.learning.teaching import CELLS, Photos
from indexing.models import SemanticIndex
from indexing.pipeline import INDEX
from indexing.row import GRID
from indexing.stored_rows import is_moving


def read_photos(rows: QuerySet[SemanticIndex]) -> tuple[np.ndarray, Photos]:
    """The rows' ids (N,) and their cells, in the order of the query."""
    found = list(rows.values_list("id", "cell_features", "word_cells", "embedding"))
    ids, features, words, embeddings = ([row[part] for row in found] for part in range(4))
    cells = (_stacked(blobs, np.int8, CELLS) for blobs in (features, words))
    whole = _stacked(embeddings, np.float16, 1)[:, 0]
    return np.array(ids, np.int64), Photos.of(next(cells), next(cells), whole)


def read_features(rows: QuerySet[SemanticIndex], key: str) -> tuple[list, np.ndarray]:
    """Each row's `key`, and the cell features (N, 7, 7, F)."""
    found = dict(rows.values_list(key, "cell_features"))
    cells = _stacked(list(found.values()), np.int8, CELLS)
    return list(found), cells.reshape(len(found), GRID, GRID, cells.shape[-1])


def sample_of(photos: QuerySet[Photo], count: int) -> list[UUID]:
    # Ids are random, so the lowest are a fair sample that new photos seldom change.
    indexed = photos.filter(indexes__isnull=False).order_by("id")
    return list(indexed.values_list("id", flat=True)[:count])


def wait_for_indexing(photo_ids: Iterable[UUID]) -> None:
    """A new or turned photo has its row soon, unless the whole library is being indexed anew."""
    if INDEX.jobs().waiting().filter(photo__in=photo_ids).exists() and not is_moving():
        raise NotYet


def _stacked(blobs: list, dtype: type, height: int) -> np.ndarray:
    values: np.ndarray = np.frombuffer(b"".join(blobs), dtype)
    return values.reshape(len(blobs), height, values.size // max(len(blobs) * height, 1))
