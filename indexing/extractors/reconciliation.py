"""Detection in windows of several sizes (thesis 3.4), reconciled into one map (3.5)."""

from collections.abc import Sequence
from functools import reduce

import numpy as np


def window_means(cells: np.ndarray, size: int) -> np.ndarray:
    """(H, W, D) to (H - size + 1, W - size + 1, D): the mean of every square of cells."""
    height, width = cells.shape[0] - size + 1, cells.shape[1] - size + 1
    rows = reduce(np.add, (cells[start : start + height] for start in range(size)))
    return reduce(np.add, (rows[:, start : start + width] for start in range(size))) / size**2


def reconcile(maps: Sequence[np.ndarray]) -> np.ndarray:
    """Merge detection maps (H - i, W - i, C) of windows that grow by one cell into (H, W, C).

    From the largest size down, a window takes the vector of the most confident of the four
    larger windows that cover it, if that is more confident than its own.
    """
    return reduce(_overrule, reversed(maps))


def _overrule(larger: np.ndarray, smaller: np.ndarray) -> np.ndarray:
    height, width = smaller.shape[:2]
    padded = np.pad(larger, ((1, 1), (1, 1), (0, 0)))
    covering = [padded[y : y + height, x : x + width] for y in (0, 1) for x in (0, 1)]
    candidates = np.stack([smaller, *covering])
    winners = candidates.max(axis=-1).argmax(axis=0)
    return np.take_along_axis(candidates, winners[np.newaxis, ..., np.newaxis], axis=0)[0]
