"""Many embeddings in a byte a number: a quarter of the memory of floats, and as quick to scan."""

from dataclasses import dataclass
from typing import Self

import numkong
import numpy as np


def quantise(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Vectors (n, D) as int8 codes (n, D) and the size (n,) of each one's step."""
    steps = (np.abs(vectors).max(axis=1, initial=1e-20) / 127).astype(np.float32)
    return np.rint(vectors / steps[:, None]).astype(np.int8), steps


def products(codes: np.ndarray, directions: np.ndarray) -> np.ndarray:
    """int8 (N, D) times floats (D,) or (D, E), by the processor's integer instructions."""
    rounded, steps = quantise(directions.reshape(len(directions), -1).T)
    rounded = np.ascontiguousarray(rounded)
    # The sums are the same either way. Packing pays only from a few directions on.
    if len(rounded) == 1 and len(codes):
        whole = np.asarray(numkong.cdist(codes, rounded, metric="dot", out_dtype="float32"))
    else:
        whole = np.asarray(numkong.dots_packed(codes, numkong.dots_pack(rounded)))
    # Each direction's products lie together, for the many passes that follow.
    scaled = np.multiply(whole, steps, dtype=np.float32, order="F")
    return scaled.reshape(len(codes), *directions.shape[1:])


@dataclass(frozen=True)
class Embeddings:
    """Stands in for a float32 array (N, D) that is indexed by row or multiplied by directions.

    A few coordinates are large in every photo, so only the differences from a centre are rounded.
    """

    codes: np.ndarray
    steps: np.ndarray
    centre: np.ndarray

    @classmethod
    def of(cls, vectors: np.ndarray, centre: np.ndarray) -> Self:
        return cls(*quantise(vectors - centre), centre)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: int | slice | np.ndarray) -> np.ndarray:
        return self.codes[rows] * self.steps[rows, None] + self.centre

    def __matmul__(self, directions: np.ndarray) -> np.ndarray:
        scores = products(self.codes, directions).T
        scores *= self.steps
        return scores.T + (self.centre @ directions).astype(np.float32)

    def part(self, rows: slice | np.ndarray) -> Self:
        return type(self)(self.codes[rows], self.steps[rows], self.centre)


Vectors = Embeddings | np.ndarray


def part_of(vectors: Vectors, rows: np.ndarray) -> Vectors:
    """Some rows, which stay bytes if they were."""
    return vectors.part(rows) if isinstance(vectors, Embeddings) else vectors[rows]
