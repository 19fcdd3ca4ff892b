"""What one part of a search says of every photo, and how parts combine."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from uuid import UUID

import numpy as np

from retrieval.memory.matrices import Matrices
from retrieval.scoring.space import CUTOFF

# A photo's id, and the id of its index row if it has one.
PhotoRow = tuple[UUID, int | None]

_TIE_BREAK = 0.02


@dataclass
class Verdict:
    """Truths in 0..1. Every kind of search matches from `space.CUTOFF`."""

    truth: np.ndarray
    """(N,), for the rows of the matrices."""
    unindexed: dict[UUID, float] = field(default_factory=dict)
    """Photos without a row, which only a label or an annotation can vouch for."""

    def place(
        self, matrices: Matrices, photos: Sequence[PhotoRow], low: float, high: float
    ) -> None:
        """Squeeze some photos' truths into low..high, which keeps their order."""
        located = matrices.locate(row for _, row in photos)
        unindexed = [photos[i][0] for i in np.flatnonzero(located < 0).tolist()]
        self.squeeze(located[located >= 0], unindexed, low, high)

    def squeeze(
        self, positions: np.ndarray, unindexed: list[UUID], low: float, high: float
    ) -> None:
        self.truth[positions] = low + (high - low) * self.truth[positions]
        self.unindexed.update(dict.fromkeys(unindexed, low))


def any_of(verdicts: Iterable[Verdict]) -> Verdict:
    def either(a: Verdict, b: Verdict) -> Verdict:
        higher = {photo: max(t, a.unindexed.get(photo, 0)) for photo, t in b.unindexed.items()}
        return Verdict(np.maximum(a.truth, b.truth), a.unindexed | higher)

    return reduce(either, verdicts)


def all_of(verdicts: Sequence[Verdict]) -> Verdict:
    """The weakest part decides. The others only break ties, as between photos with one keyword."""
    if len(verdicts) == 1:
        return verdicts[0]
    truths = np.stack([verdict.truth for verdict in verdicts])
    weakest = truths.min(axis=0)
    # The nudge fades out toward the cutoff, so it carries no photo across.
    nudge = _TIE_BREAK * np.abs(weakest - CUTOFF) * (truths.mean(axis=0) - weakest)
    in_all = set.intersection(*(set(verdict.unindexed) for verdict in verdicts))
    unindexed = {photo: min(verdict.unindexed[photo] for verdict in verdicts) for photo in in_all}
    return Verdict(weakest + nudge, unindexed)
