"""Everything that search needs to know about one photo, in under 16 KB."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

GRID = 7

# Stored cell features count in steps of this fraction of a standard deviation.
FEATURE_STEPS = 24


@dataclass(frozen=True)
class IndexRow:
    grid: NDArray[np.uint8]
    """(len(PLANES), 7, 7), where 255 stands for 1."""
    embedding: NDArray[np.float16]
    """(D,), a unit vector for the whole photo."""
    word_cells: NDArray[np.int8]
    """(7, 7, W), comparable with words. W is 0 for an extractor that knows no words."""
    cell_features: NDArray[np.int8]
    """(7, 7, F), enough to learn a new icon without looking at the photo again."""


def to_int8(features: np.ndarray) -> NDArray[np.int8]:
    """Features of unit deviation as stored cell features."""
    return np.rint(features * FEATURE_STEPS).clip(-127, 127).astype(np.int8)
