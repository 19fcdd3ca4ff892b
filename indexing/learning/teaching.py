"""Detectors learned from a few boxes on stored cells, and what they do to an index (thesis 3.10).

A plane is a detector's log odds for each of a photo's 49 cells, a byte each.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import expit, logit

from indexing.row import FEATURE_STEPS, GRID

CELLS = GRID * GRID
ABSENT, PRESENT = 0, 176

_EVEN_ODDS, _STEPS = 128, 8
_EVIDENCE = (np.arange(256, dtype=np.float32) - _EVEN_ODDS) / _STEPS
_PEAK_SHARPNESS = 1.5
_ODDS = np.exp(_PEAK_SHARPNESS * _EVIDENCE)
# Equation 3.40 wants each cell to be 1 or 0, so a share is steeper than the odds.
_SHARES = np.rint(255 * expit(2 * _EVIDENCE)).astype(np.uint8).tobytes()
_RIDGE = 6.0
# Stored features are centred on a wide sample, which counts as this many of the user's photos.
_PRIOR_PHOTOS = 5
# Every cell says something of its whole photo, which the user did not point at.
_SCENE_DISCOUNT = 0.4
# Log odds for each standard deviation, and the cutoff as a fraction of the examples' own score.
_SLOPE, _CUTOFF = 2.0, 0.85


@dataclass(frozen=True)
class Photos:
    cells: np.ndarray
    """(N, 49, F + W) int8: cell features, then word cells."""
    embeddings: np.ndarray
    """(N, D) float32."""

    @classmethod
    def of(cls, cell_features: np.ndarray, word_cells: np.ndarray, embeddings: np.ndarray) -> Self:
        cells = np.concatenate([cell_features, word_cells], axis=-1)
        return cls(cells.reshape(len(cells), CELLS, cells.shape[-1]), embeddings.astype(np.float32))

    def __getitem__(self, rows: np.ndarray) -> "Photos":
        return Photos(self.cells[rows], self.embeddings[rows])

    def __len__(self) -> int:
        return len(self.cells)


@dataclass(frozen=True)
class Boxes:
    photos: Photos
    shares: np.ndarray
    """(K, 49): how much of each box lies in each cell of its photo."""

    @cached_property
    def weights(self) -> np.ndarray:
        """Cells on a box's edge count for little. Each row sums to one."""
        return self.shares**2 / (self.shares**2).sum(axis=1, keepdims=True)

    def looks(self, scene_discount: float = 0) -> np.ndarray:
        """(K, F + W): the mean cell of each box, less that much of its photo's."""
        return np.einsum("kc,kcd->kd", self.weights - scene_discount / CELLS, self.photos.cells)

    def scores(self, weights: np.ndarray) -> np.ndarray:
        return (evidence(weights, self.photos) * self.weights).sum(axis=1)

    def __len__(self) -> int:
        return len(self.shares)


@dataclass(frozen=True)
class Library:
    """A sample of the user's photos, against which the boxes stand out."""

    photos: Photos

    @cached_property
    def mean(self) -> np.ndarray:
        return self.photos.cells.mean(axis=1).sum(axis=0) / (len(self.photos) + _PRIOR_PHOTOS)

    @cached_property
    def _damped_covariance(self) -> np.ndarray:
        centred = (self.photos.cells - self.mean.astype(np.float32)).reshape(-1, len(self.mean))
        ridge = _RIDGE * FEATURE_STEPS**2 * np.eye(len(self.mean))
        return centred.T @ centred / len(centred) + ridge

    def discriminant(self, difference: np.ndarray) -> np.ndarray:
        """The detector that best shows a difference (F + W,) between cells."""
        for_cells = np.linalg.solve(self._damped_covariance, difference)
        return detector(for_cells, np.zeros(self.photos.embeddings.shape[1]))

    def standard(self, weights: np.ndarray) -> np.ndarray:
        """The detector, scaled to give these cells a mean of 0 and a deviation of 1."""
        scores = evidence(weights, self.photos)
        return _shifted(weights, -scores.mean()) / max(scores.std(), 1e-6)


def detector(for_cells: np.ndarray, for_photo: np.ndarray) -> np.ndarray:
    """Weights (F + W + D + 1,), the last a bias. Detectors are linear, so they can be added."""
    return np.concatenate([for_cells, for_photo, [0]], dtype=np.float32)


def evidence(weights: np.ndarray, photos: Photos) -> np.ndarray:
    """(N, 49) log odds."""
    width = photos.cells.shape[-1]
    local = photos.cells.reshape(-1, width).astype(np.float32) @ weights[:width]
    whole = photos.embeddings @ weights[width:-1] + weights[-1]
    return local.reshape(-1, CELLS) + whole[:, np.newaxis]


def by_look(library: Library, yes: Boxes) -> np.ndarray:
    """A standard detector from the boxes alone. It needs only their sum, so it is incremental."""
    difference = yes.looks(_SCENE_DISCOUNT).mean(axis=0) - (1 - _SCENE_DISCOUNT) * library.mean
    return library.standard(library.discriminant(difference))


def learn(
    library: Library, yes: Boxes, no: Boxes | None = None, hints: Sequence[np.ndarray] = ()
) -> np.ndarray:
    """A calibrated detector. `hints` are standard ones from elsewhere, each times its trust."""
    weights = sum(hints, by_look(library, yes) * (len(yes) / 5) ** 0.5)
    if no:
        apart = library.discriminant(yes.looks().mean(axis=0) - no.looks().mean(axis=0))
        weights = library.standard(weights) + library.standard(apart) * len(no) / (len(no) + 3)
    weights = library.standard(weights)
    # Few examples flatter a detector that was fitted to them.
    level = yes.scores(weights).mean()
    cutoff = max(_CUTOFF * level * len(yes) / (len(yes) + 0.3), 0.5)
    if no:
        cutoff = max(cutoff, (level + min(no.scores(weights).mean(), level)) / 2)
    return _SLOPE * _shifted(weights, -cutoff)


def learn_mistake(library: Library, believed: np.ndarray, mistakes: Boxes) -> np.ndarray:
    """A detector of a concept's false alarms. `believed` (N, 49) is its share of the library."""
    # Where a library hardly shows the concept, all of its cells are the contrast.
    trust = believed**2 + 1e-4
    trust /= trust.sum()
    usual = np.einsum("nc,ncd->d", trust, library.photos.cells)
    weights = library.standard(library.discriminant(mistakes.looks().mean(axis=0) - usual))
    scores = evidence(weights, library.photos)
    right = (scores * trust).sum()
    spread = max(np.sqrt(((scores - right) ** 2 * trust).sum()), 0.3)
    # Cells like the usual ones are safe, however close the mistakes lie to them.
    cutoff = right + max((mistakes.scores(weights).mean() - right) / 2, spread)
    return (_shifted(weights, -cutoff) / spread).astype(np.float32)


def planes(weights: np.ndarray, photos: Photos) -> np.ndarray:
    """(49, N) uint8."""
    return _as_bytes(evidence(weights, photos).T)


def cell_evidence(plane: np.ndarray) -> np.ndarray:
    return _EVIDENCE[plane]


def box_evidence(plane: np.ndarray, box_weights: np.ndarray) -> np.ndarray:
    """(N,) log odds of presence: a soft maximum over a box, whose edge cells count for less."""
    inside = (box_weights / box_weights.max()).astype(np.float32) ** 2
    odds = sum((_ODDS * inside[cell]).take(plane[cell]) for cell in np.flatnonzero(inside))
    return np.log(odds) / np.float32(_PEAK_SHARPNESS)


def shares_of(plane: np.ndarray) -> np.ndarray:
    """How much of each cell the detector claims, where 255 stands for all."""
    # Several times faster than indexing by the plane.
    return np.frombuffer(plane.tobytes().translate(_SHARES), np.uint8).reshape(plane.shape)


def plane_of(shares: np.ndarray) -> np.ndarray:
    return _as_bytes(logit((np.arange(256) + 0.01) / 255.02) / 2)[shares]


def without(shares: np.ndarray, claimed: np.ndarray) -> np.ndarray:
    """What is left to a concept of the cells that another detector claims: 3.40 and 3.41."""
    return (shares.astype(np.uint16) * ~claimed // 255).astype(np.uint8)


def with_child(shares: np.ndarray, child: np.ndarray) -> np.ndarray:
    """A parent is the sum of its children, the old ones having made room for the new: 3.40."""
    return without(shares, child) + child


def whole_of(shares: np.ndarray, part: np.ndarray) -> np.ndarray:
    """Equation 3.33, up to a full cell."""
    return shares + np.minimum(part, ~shares)


def _as_bytes(log_odds: np.ndarray) -> np.ndarray:
    return np.rint(log_odds * _STEPS + _EVEN_ODDS).clip(0, 255).astype(np.uint8, order="C")


def _shifted(weights: np.ndarray, by: float) -> np.ndarray:
    return np.concatenate([weights[:-1], weights[-1:] + by], dtype=np.float32)
