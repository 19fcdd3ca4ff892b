"""The index as one user sees it.

Cutoffs and learned models are calibrated on the user's own library, so that nobody's results
depend on photos that they may not see.
"""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from django.db.models import QuerySet, Value
from django.db.models.functions import Coalesce

from accounts.models import User
from albums.journal.mirror import Column, Mirror
from albums.journal.parts import Part, column
from albums.models import Photo
from albums.visibility import listed_photos
from common.recent import Recent
from indexing.models import IndexVersion
from retrieval.memory.matrices import ROW, Matrices, current_matrices
from retrieval.scoring.background import SAMPLE_SIZE, Background

Made = TypeVar("Made")
ROW_ID = Column(Coalesce(ROW, Value(0)), np.int64)


class Library:
    """Some photos' rows in the matrices. It stays the same object while neither changes."""

    def __init__(self, matrices: Matrices, row_ids: np.ndarray) -> None:
        self.positions = self.sample = np.flatnonzero(np.isin(matrices.row_ids, row_ids))
        if len(self.positions) > SAMPLE_SIZE:
            # Models are learned anew when the sample changes. So it is chosen by a hash of the ids,
            # and the newest few per cent wait until they can all join at once.
            step = 2 ** (len(self.positions).bit_length() - 6)
            settled = self.positions[: max(len(self.positions) // step * step, SAMPLE_SIZE + 1)]
            hashes = matrices.row_ids[settled] * 2654435761 % 2**32
            chosen = np.argpartition(hashes, SAMPLE_SIZE)[:SAMPLE_SIZE]
            self.sample = np.sort(settled[chosen])


class _Rows:
    def __init__(self, parts: list[Part]) -> None:
        self._ids = column(parts, "row")
        self._latest: Recent[Library] = Recent(1)

    def within(self, matrices: Matrices) -> Library:
        key = matrices.build, len(matrices)
        return self._latest.get(key, lambda: Library(matrices, self._ids))


_rows = Mirror(_Rows, row=ROW_ID)
_backgrounds: Recent[Background] = Recent(3)


class Viewpoint:
    """Lives for one request. `photos` replaces the user's usual library."""

    def __init__(self, user: User, photos: QuerySet[Photo] | None = None) -> None:
        self.user, self._photos = user, photos
        self._made: dict[Callable[[User], Any], Any] = {}
        self.matrices = current_matrices()
        self.version: IndexVersion = self.matrices.version
        self.knows_words = self.version.knows_words
        self.notice = ""
        """Why a part of the search could not be served in full."""
        self.is_catching_up = False
        """Whether an icon in the search has yet to be looked for in some photos."""

    @cached_property
    def listed(self) -> Library:
        photos = listed_photos(self.user) if self._photos is None else self._photos
        return _rows.of(photos).within(self.matrices)

    @property
    def library(self) -> np.ndarray:
        """The ascending positions of the rows that the user's searches list."""
        return self.listed.positions

    @property
    def sample(self) -> np.ndarray:
        return self.listed.sample

    @cached_property
    def key(self) -> Hashable:
        """Equal for viewpoints from which the same labels teach the same model."""
        return self.matrices.build, self.sample.tobytes()

    @cached_property
    def background(self) -> Background:
        return _backgrounds.get(self.key, lambda: Background(self.matrices.embeddings[self.sample]))

    def once(self, make: Callable[[User], Made]) -> Made:
        """Something of the user's, such as their icons, read once for the request."""
        if make not in self._made:
            self._made[make] = make(self.user)
        return self._made[make]

    def nothing(self) -> np.ndarray:
        return np.zeros(len(self.matrices), np.float32)
