"""Finding a vocabulary in photos labelled only by class (thesis chapter 4 and 5.4).

The blocks are the stored cells, and linear models stand in for the thesis's polynomial SVMs.
"""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import kmeans_plusplus
from sklearn.linear_model import LogisticRegression

from indexing.extractors.detectors import hybrid_softmax, softmax
from indexing.row import FEATURE_STEPS, GRID
from indexing.siglip2.vectors import unit

BACKGROUND = -1
"""The class of photos that serve only as a contrast."""

# More photos than this add time and little else. Each class gets an equal part of them.
MOST_PHOTOS = 600
MOST_CLASSES = 30
PATCHES = 8

_CELLS = GRID * GRID
# A typical cell has at least these log odds for its class, and is among that share of the best.
_TYPICAL_EVIDENCE, _TYPICAL_SHARE = 1.0, 0.35
_CELLS_PER_CLUSTER = 20
_CONTRAST_CELLS = 3000
# The usual fuzziness of 2 sends every centre to the mean when there are this many dimensions.
_FUZZINESS = 1.2
_ROUNDS = 50


@dataclass(frozen=True)
class Detector:
    weights: np.ndarray
    """(F,) float32, for cell features as they are stored."""
    bias: float

    def evidence(self, cell_features: np.ndarray) -> np.ndarray:
        """(..., F) int8 to log odds (...)."""
        return cell_features @ self.weights + self.bias


@dataclass(frozen=True)
class Region:
    """A discovered semantic region (DSR)."""

    label: int
    """The class of which it is typical."""
    detector: Detector
    patches: list[tuple[int, int]]
    """Photo and cell (row * 7 + column), most typical first, no photo twice."""
    photos: int
    """How many of the class's photos it was found in."""


@dataclass(frozen=True)
class Discovery:
    patterns: dict[int, Detector]
    """For each class, whether a cell is of a photo of that class."""
    regions: list[Region]
    """Class by class, the most widespread first."""

    def lcp_maps(self, cell_features: np.ndarray) -> np.ndarray:
        """(..., F) to local class patterns (..., classes): equation 5.9."""
        return softmax(_evidence(list(self.patterns.values()), cell_features))

    def dsr_maps(self, cell_features: np.ndarray) -> np.ndarray:
        """(..., F) to each region's share (..., regions), of which there must be one."""
        return hybrid_softmax(_evidence([r.detector for r in self.regions], cell_features))


def discover(cell_features: np.ndarray, classes: np.ndarray, clusters: int = 4) -> Discovery:
    """From cell features (N, 7, 7, F) int8 and the photos' classes (N,), with a fixed seed.

    A class yields at most `clusters` regions, and none that is in a single photo.
    """
    labels = np.unique(classes)
    if len(labels) < 2:
        raise ValueError("Discovery needs photos of two kinds to tell apart.")
    if (labels != BACKGROUND).sum() > MOST_CLASSES:
        raise ValueError(f"Discovery can compare at most {MOST_CLASSES} kinds of photo at a time.")
    random = np.random.default_rng(0)
    quota = MOST_PHOTOS // len(labels)
    photos = np.hstack([random.permutation(np.flatnonzero(classes == n))[:quota] for n in labels])
    cells = cell_features[photos].reshape(len(photos) * _CELLS, -1).astype(np.float32)
    cell_classes = classes[photos].repeat(_CELLS)
    patterns = {int(n): _fit(cells, cell_classes == n) for n in labels if n != BACKGROUND}
    # A token also tells where it lies, by which one lawn would split into its left and its right.
    by_place = cells.reshape(len(photos), _CELLS, -1)
    looks = unit(by_place - by_place.mean(axis=0)).reshape(cells.shape)
    partitions = [
        (label, members)
        for label, pattern in patterns.items()
        for members in _partitions(looks, _typical(cells, cell_classes == label, pattern), clusters)
    ]
    regions = []
    for label, members in partitions:
        # An icon meets all kinds of cell, not only the other partitions of equation 4.5.
        contrast = random.permutation(np.flatnonzero(cell_classes != label))[:_CONTRAST_CELLS]
        rows = np.unique(np.hstack([contrast, *(typical for _, typical in partitions)]))
        detector = _fit(cells[rows], np.isin(rows, members))
        typicality = patterns[label].evidence(cells[members]) + detector.evidence(cells[members])
        ranked = members[np.argsort(-typicality)]
        firsts = ranked[np.sort(np.unique(ranked // _CELLS, return_index=True)[1])]
        patches = [(int(photos[row // _CELLS]), int(row % _CELLS)) for row in firsts[:PATCHES]]
        regions.append(Region(label, detector, patches, len(firsts)))
    regions.sort(key=lambda region: (region.label, -region.photos))
    return Discovery(patterns, [region for region in regions if region.photos > 1])


def fuzzy_c_means(points: np.ndarray, count: int, fuzziness: float = _FUZZINESS) -> np.ndarray:
    """Points (N, D) to their memberships (N, count), which sum to one."""
    centres, _ = kmeans_plusplus(points, count, random_state=0)
    for _ in range(_ROUNDS):
        distances = cdist(points, centres, "sqeuclidean") + 1e-12
        memberships = softmax(-np.log(distances) / (fuzziness - 1))
        pull = memberships**fuzziness + 1e-12
        centres = pull.T @ points / pull.sum(axis=0)[:, np.newaxis]
    return memberships


def _typical(cells: np.ndarray, in_class: np.ndarray, pattern: Detector) -> np.ndarray:
    """The rows that best tell a class from the others: equation 4.3."""
    evidence = pattern.evidence(cells[in_class])
    least = max(_TYPICAL_EVIDENCE, np.quantile(evidence, 1 - _TYPICAL_SHARE))
    return np.flatnonzero(in_class)[evidence >= least]


def _partitions(looks: np.ndarray, typical: np.ndarray, clusters: int) -> list[np.ndarray]:
    """The typical rows, by their nearest centre: equation 4.4."""
    count = min(clusters, len(typical) // _CELLS_PER_CLUSTER)
    if not count:
        return []
    nearest = fuzzy_c_means(looks[typical], count).argmax(axis=1)
    return [typical[nearest == cluster] for cluster in np.unique(nearest)]


def _fit(cells: np.ndarray, wanted: np.ndarray) -> Detector:
    model = LogisticRegression(class_weight="balanced", tol=1e-3, max_iter=500)
    # The weights stand for `C`, which scikit-learn 1.10 deprecates for a name that 1.9 lacks.
    model.fit(cells / FEATURE_STEPS, wanted, sample_weight=np.full(len(wanted), 0.1))
    return Detector((model.coef_[0] / FEATURE_STEPS).astype(np.float32), float(model.intercept_[0]))


def _evidence(detectors: list[Detector], cell_features: np.ndarray) -> np.ndarray:
    features = cell_features.astype(np.float32)
    return np.stack([detector.evidence(features) for detector in detectors], axis=-1)
