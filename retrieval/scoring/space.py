"""The shape of the space that photos and words share, as measured on a wide sample of both."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from indexing.siglip2.vectors import unit

WEIGHTS = Path(__file__).with_name("space.npz")
CUTOFF = 0.5


@dataclass(frozen=True)
class Cloud:
    """A mean (768,), and the longest axes (768, K) with their variances (K,)."""

    mean: np.ndarray
    axes: np.ndarray
    variances: np.ndarray
    rest: float
    """The variance along each of the other axes."""

    @classmethod
    def stored(cls, arrays: Mapping[str, np.ndarray], name: str) -> Self:
        mean, axes, variances = (
            arrays[f"{name}_{part}"].astype(np.float32) for part in ("mean", "axes", "variances")
        )
        return cls(mean, axes, variances[:-1], float(variances[-1]))

    def covariance(self) -> np.ndarray:
        low_rank = (self.axes * (self.variances - self.rest)) @ self.axes.T
        return low_rank + self.rest * np.eye(len(self.mean), dtype=np.float32)

    def deviation(self, direction: np.ndarray) -> float:
        """The standard deviation along a unit vector."""
        return float(
            np.sqrt(self.rest + (direction @ self.axes) ** 2 @ (self.variances - self.rest))
        )

    def stretch(self, vectors: np.ndarray, power: float, ridge: float) -> np.ndarray:
        """Vectors (..., 768) times (covariance / its mean variance + ridge) ** power."""
        typical = self.rest + float((self.variances - self.rest).sum()) / len(self.mean)
        along, across = (
            (variance / typical + ridge) ** power for variance in (self.variances, self.rest)
        )
        return across * vectors + (vectors @ self.axes * (along - across)) @ self.axes.T


@cache
def shipped(name: str) -> Cloud:
    """The cloud of "photos", or of "words" for what photos show."""
    with np.load(WEIGHTS) as arrays:
        return Cloud.stored(arrays, name)


@cache
def lexicon() -> np.ndarray:
    """(T, 768): the directions of some 700 things, places and doings that families photograph."""
    with np.load(WEIGHTS) as arrays:
        return unit(arrays["things"].astype(np.float32))


@cache
def languages() -> np.ndarray:
    """(K, 768): orthonormal directions in which a word differs from its translations."""
    with np.load(WEIGHTS) as arrays:
        return arrays["languages"].astype(np.float32)


def word_direction(vector: np.ndarray, words: Cloud, language_axes: np.ndarray) -> np.ndarray:
    """What sets text vectors (..., 768) apart from other words, whatever their language."""
    apart = words.stretch(vector - words.mean, power=-0.5, ridge=5)
    return unit(apart - apart @ language_axes.T @ language_axes)


def truth(evidence: np.ndarray) -> np.ndarray:
    """Log odds as 0..1, with 0 at the cutoff.

    The curve has the logistic's slope there, but its long tails keep distinct scores distinct.
    """
    return 0.5 + 0.5 * evidence / np.sqrt(4 + evidence * evidence)
