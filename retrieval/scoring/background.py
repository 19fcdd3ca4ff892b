"""What a user's photos are like in general, against which their examples stand out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import solve_triangular

from retrieval.scoring import space

SAMPLE_SIZE = 2000
# The shipped statistics count as this many photos, so that a small library is no worse off.
_PRIOR_PHOTOS = 150
_RIDGE = 6.0


@dataclass(frozen=True)
class Background:
    """Takes some 50 ms to make and 10 MB to hold, so keep it between one user's searches."""

    sample: np.ndarray
    """(M, 768): up to SAMPLE_SIZE embeddings of photos that the user may see, or none."""

    @cached_property
    def mean(self) -> np.ndarray:
        total = self.sample.sum(axis=0) + _PRIOR_PHOTOS * space.shipped("photos").mean
        return total / (len(self.sample) + _PRIOR_PHOTOS)

    @cached_property
    def covariance(self) -> np.ndarray:
        centred = self.sample - self.mean
        scatter = centred.T @ centred + _PRIOR_PHOTOS * space.shipped("photos").covariance()
        return scatter / (len(self.sample) + _PRIOR_PHOTOS)

    @cached_property
    def whitener(self) -> np.ndarray:
        """(768, 768). It damps what varies most in this library, and favours what words can say."""
        identity = np.eye(len(self.mean), dtype=np.float32)
        sayable = space.shipped("words").stretch(identity, power=0.25, ridge=0.1)
        varying = sayable @ self.covariance @ sayable
        root = np.linalg.cholesky(varying / varying.diagonal().mean() + _RIDGE * identity)
        whitener = solve_triangular(root, sayable, lower=True).T
        # A typical photo gets unit length.
        return whitener / np.sqrt((self.covariance @ whitener * whitener).sum())

    @cached_property
    def things(self) -> np.ndarray:
        """(T, 768): the lexicon's directions, each with scores of unit deviation."""
        return self.standard(space.lexicon())

    @cached_property
    def _damping(self) -> np.ndarray:
        identity = np.eye(len(self.mean), dtype=np.float32)
        return np.linalg.inv(self.covariance / self.covariance.diagonal().mean() + 30 * identity)

    def distinctive(self, direction: np.ndarray) -> np.ndarray:
        """A word's direction, standard, with less of what many of these photos share."""
        return self.standard(self._damping @ direction)

    def whiten(self, embeddings: np.ndarray) -> np.ndarray:
        return (embeddings - self.mean) @ self.whitener

    def standard(self, directions: np.ndarray) -> np.ndarray:
        """Directions (..., 768), scaled so that photos' scores have unit deviation."""
        variance = (directions @ self.covariance * directions).sum(axis=-1, keepdims=True)
        return directions / np.sqrt(variance.clip(1e-20))

    def toward(self, embeddings: np.ndarray) -> np.ndarray:
        """(768,): the linear discriminant of some photos (n, 768) against the rest."""
        return self.standard(self.whitener @ self.whiten(embeddings.mean(axis=0)))
