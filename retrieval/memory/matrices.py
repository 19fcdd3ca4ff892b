"""Each web process's copy of the index, as matrices that a query scans.

They only grow. A row whose photo was deleted or indexed again stays until the next rebuild, and
does no harm: the database decides what a search returns.
"""

import tempfile
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID, uuid4

import numpy as np
from django.conf import settings

from indexing.models import IndexVersion, SemanticIndex
from indexing.row import GRID
from indexing.stored_rows import current_version, in_todays_planes
from indexing.vocabulary import PLANES
from retrieval.scoring import space
from retrieval.scoring.embeddings import Embeddings, quantise

CELLS = GRID * GRID
BATCH = 500

ROW = "indexes__id"


@dataclass(frozen=True)
class Matrices:
    """N index rows at one moment."""

    version: IndexVersion
    build: UUID
    """Positions keep their meaning for as long as this stays the same."""
    row_ids: np.ndarray
    """(N,), ascending ids of SemanticIndex."""
    planes: np.ndarray
    """(len(PLANES), 49, N) uint8: concept-major, so a term reads only its own cells."""
    embeddings: Embeddings
    word_cells: np.ndarray
    """(N, 49, W) int8, mapped from a file."""

    def __len__(self) -> int:
        return len(self.row_ids)

    def locate(self, row_ids: Iterable[int | None]) -> np.ndarray:
        """Each id's position in the matrices, or -1 where it has none."""
        wanted = row_ids
        if not isinstance(wanted, np.ndarray):
            wanted = np.fromiter((row_id or 0 for row_id in row_ids), np.int64)
        if not len(self):
            return np.full(len(wanted), -1)
        positions = np.searchsorted(self.row_ids, wanted).clip(max=len(self) - 1)
        return np.where(self.row_ids[positions] == wanted, positions, -1)

    def positions(self, row_ids: Iterable[int | None]) -> np.ndarray:
        """The positions of those ids that have one."""
        located = self.locate(row_ids)
        return located[located >= 0]

    def grids(self, positions: np.ndarray) -> np.ndarray:
        """(n, len(PLANES), 7, 7): some photos' planes as they were stored."""
        return self.planes[..., positions].transpose(2, 0, 1).reshape(-1, len(PLANES), GRID, GRID)


class _Follower:
    """Appends a version's new rows to buffers with room to spare."""

    def __init__(self, version: IndexVersion) -> None:
        self.version = version
        self._build = uuid4()
        self._rows = version.rows.order_by("id")
        self._capacity = self._rows.count() * 5 // 4 + 4096
        self._ids = np.empty(self._capacity, np.int64)
        self._planes = np.empty((len(PLANES), CELLS, self._capacity), np.uint8)
        self._embeddings = Embeddings.of(np.empty((0, 0)), np.empty(0, np.float32))
        self._word_cells = np.empty((0, CELLS, 0), np.int8)
        self._size = 0

    def has_newest_row(self) -> bool:
        newest = SemanticIndex.objects.order_by("-id").values_list("id", "version")[:1]
        return self._size > 0 and list(newest) == [(self._ids[self._size - 1], self.version.id)]

    def catch_up(self) -> bool:
        """False if the buffers are full, which calls for a new follower without the dead rows."""
        while True:
            last = int(self._ids[self._size - 1]) if self._size else 0
            newer = self._rows.filter(id__gt=last)
            batch = list(newer.values_list("id", "grid", "embedding", "word_cells")[:BATCH])
            if self._size + len(batch) > self._capacity:
                return False
            if batch:
                self._append(*zip(*batch, strict=True))
            if len(batch) < BATCH:
                return True

    def snapshot(self) -> Matrices:
        n = self._size
        return Matrices(
            self.version,
            self._build,
            self._ids[:n],
            self._planes[..., :n],
            self._embeddings.part(slice(n)),
            self._word_cells[:n],
        )

    def _append(self, ids: tuple, grids: tuple, embeddings: tuple, word_cells: tuple) -> None:
        if not self._size:
            width = len(embeddings[0]) // 2
            self._embeddings = Embeddings(
                np.empty((self._capacity, width), np.int8),
                np.empty(self._capacity, np.float32),
                space.shipped("photos").mean if self.version.knows_words else np.zeros(width, "f"),
            )
            self._word_cells = _mapped((self._capacity, CELLS, len(word_cells[0]) // CELLS))
        count = len(ids)
        new = slice(self._size, self._size + count)

        def stacked(blobs: tuple, dtype: type, *shape: int) -> np.ndarray:
            return np.frombuffer(b"".join(blobs), dtype).reshape(count, *shape)

        self._ids[new] = ids
        planes = in_todays_planes(stacked(grids, np.uint8, -1, CELLS), self.version)
        self._planes[..., new] = planes.transpose(1, 2, 0)
        differences = stacked(embeddings, np.float16, -1) - self._embeddings.centre
        self._embeddings.codes[new], self._embeddings.steps[new] = quantise(differences)
        self._word_cells[new] = stacked(word_cells, np.int8, *self._word_cells.shape[1:])
        self._size += count


def _mapped(shape: tuple[int, int, int]) -> np.ndarray:
    if not shape[-1]:
        return np.empty(shape, np.int8)
    with tempfile.TemporaryFile(dir=settings.DATA_DIR / "incoming") as file:
        return np.asarray(np.memmap(file, np.int8, "w+", shape=shape))


_lock = threading.Lock()
_follower: _Follower | None = None


def current_matrices() -> Matrices:
    """Holds every row that was committed before the call."""
    global _follower
    with _lock:
        # A new version replaces every row, so while the newest is ours there is nothing to do.
        if _follower and _follower.has_newest_row():
            return _follower.snapshot()
        version = current_version()
        while _follower is None or _follower.version != version or not _follower.catch_up():
            _follower = _Follower(version)
        return _follower.snapshot()
