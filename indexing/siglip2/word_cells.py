"""A photo's 7x7 word cells in 64 bytes each, and the matching projection of a word."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

WEIGHTS = Path(__file__).with_name("word_cells.npz")
DIMENSIONS = 64
STEPS_PER_DEVIATION = 20


@dataclass(frozen=True)
class _Projection:
    mean: np.ndarray
    """(768,): the average cell."""
    encoder: np.ndarray
    """(768, 64), giving components of unit deviation."""
    decoder: np.ndarray
    """(768, 64): the best linear way back."""


@cache
def _projection() -> _Projection:
    with np.load(WEIGHTS) as arrays:
        return _Projection(**{name: array.astype(np.float32) for name, array in arrays.items()})


def compress(word_cells: np.ndarray) -> np.ndarray:
    """Unit cells (..., 768) as int8 (..., 64)."""
    components = (word_cells - _projection().mean) @ _projection().encoder
    return np.rint(components * STEPS_PER_DEVIATION).clip(-127, 127).astype(np.int8)


def project(direction: np.ndarray) -> np.ndarray:
    """(64,) such that `compress(cell) @ project(d)` approximates `(cell - average cell) @ d`."""
    return direction @ _projection().decoder / STEPS_PER_DEVIATION


def remainder(direction: np.ndarray) -> np.ndarray:
    """The part of directions (..., 768) that compressed cells cannot answer."""
    return direction - direction @ _projection().decoder @ _projection().encoder.T


def average(direction: np.ndarray) -> float:
    """The average cell's score along a direction. Common things, such as people, have more."""
    return float(direction @ _projection().mean)


def expand(cells: np.ndarray) -> np.ndarray:
    """Compressed cells (..., 64) as (..., 768): about how each differed from the average cell."""
    return cells @ _projection().decoder.T / STEPS_PER_DEVIATION
