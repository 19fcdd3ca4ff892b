"""The index as one user sees it.

Cutoffs and learned models are calibrated on the user's own library, so that nobody's results
depend on photos that they may not see. What is kept here only calibrates: it grants no access.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np
from django.db.models import QuerySet

from accounts.models import User
from albums.models import Photo
from albums.visibility import listed_photos
from indexing.models import IndexVersion
from indexing.store import current_version
from retrieval.background import SAMPLE_SIZE, Background
from retrieval.icons.shelf import Shelf
from retrieval.matrices import current_matrices
from retrieval.paging import ROW

Value = TypeVar("Value")

# Up to this size a library is read anew for every search; a larger one when it is this old.
SMALL_LIBRARY = 1000
STALE_SECONDS = 60


class Recent(Generic[Value]):
    """A least-recently-used cache whose keys need not hold what its values are made from."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            value = self._values.get(key)
        return self.put(key, make() if value is None else value)

    def put(self, key: Hashable, value: Value) -> Value:
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) > self._size:
                self._values.popitem(last=False)
        return value


# When a library was read, how many rows the matrices had, and the positions of the user's.
_libraries: Recent[tuple[float, int, np.ndarray]] = Recent(16)
_backgrounds: Recent[Background] = Recent(3)


class Viewpoint:
    """Lives for one request. `photos` replaces the user's usual library, and is read at once."""

    def __init__(self, user: User, photos: QuerySet[Photo] | None = None) -> None:
        self.user = user
        self.matrices = current_matrices()
        self.knows_words = self.matrices.version.knows_words
        self.notice = ""
        """Why a part of the search could not be served in full."""
        if photos is not None:
            self.library = self._positions(photos)

    @cached_property
    def library(self) -> np.ndarray:
        """The ascending positions of the rows that the user's searches list."""
        size, now = len(self.matrices), time.monotonic()
        if size <= SMALL_LIBRARY:
            return self._positions(listed_photos(self.user))
        key = self.matrices.build, self.user.id
        read_at, known, positions = _libraries.get(key, lambda: (now, 0, np.empty(0, np.int64)))
        if now - read_at > STALE_SECONDS or not known:
            read_at, positions = now, self._positions(listed_photos(self.user))
        elif known < size:
            last = self.matrices.row_ids[known - 1]
            newer = listed_photos(self.user).filter(indexes__id__gt=last)
            positions = np.concatenate([positions, self._positions(newer)])
        elif known > size:
            return positions[positions < size]
        _libraries.put(key, (read_at, size, positions))
        return positions

    @cached_property
    def sample(self) -> np.ndarray:
        """Positions chosen by a hash of their ids, so that a new photo seldom changes them."""
        if len(self.library) <= SAMPLE_SIZE:
            return self.library
        hashes = self.matrices.row_ids[self.library] * 2654435761 % 2**32
        return np.sort(self.library[np.argpartition(hashes, SAMPLE_SIZE)[:SAMPLE_SIZE]])

    @cached_property
    def key(self) -> Hashable:
        """Equal for viewpoints from which the same labels teach the same model."""
        return self.matrices.build, self.sample.tobytes()

    @cached_property
    def background(self) -> Background:
        return _backgrounds.get(self.key, lambda: Background(self.matrices.embeddings[self.sample]))

    @cached_property
    def version(self) -> IndexVersion:
        return current_version()

    @cached_property
    def icons(self) -> Shelf:
        return Shelf(self.user)

    def nothing(self) -> np.ndarray:
        return np.zeros(len(self.matrices), np.float32)

    def _positions(self, photos: QuerySet[Photo]) -> np.ndarray:
        return np.sort(self.matrices.positions(photos.values_list(ROW, flat=True)))
