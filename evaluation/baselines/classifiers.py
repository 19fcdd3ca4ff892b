"""SVMs on SSR indexes: event models (EBR, thesis 5.2) and class indexes (SSC, 5.3)."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from indexing.extractors.detectors import softmax
from indexing.siglip2.vectors import unit
from retrieval.scoring.measures import ssr_index

CATEGORIES = ("indoor people", "indoor objects", "park", "mountain", "waterside", "pool", "street")
PENALTY = 100


@dataclass(frozen=True)
class IndexClassifier:
    """One SVM for each of K classes against the rest, sharing their support photos."""

    support: np.ndarray
    """(S, M, C) uint8 indexes."""
    coefficients: np.ndarray
    """(S, K)."""
    biases: np.ndarray
    """(K,)."""

    @classmethod
    def fit(cls, indexes: np.ndarray, members: np.ndarray) -> Self:
        """From indexes (N, M, C) and bool (N, K). Each class needs a member and an outsider."""
        from sklearn.svm import SVC

        support = np.rint(indexes * 255).clip(0, 255).astype(np.uint8)
        gram = _kernel(support, support)
        coefficients, biases = np.zeros(members.shape, np.float32), []
        for column, wanted in enumerate(members.T):
            svm = SVC(C=PENALTY, kernel="precomputed").fit(gram, wanted)
            coefficients[svm.support_, column] = svm.dual_coef_[0]
            biases.append(svm.intercept_[0])
        used = coefficients.any(axis=1)
        return cls(support[used], coefficients[used], np.array(biases, np.float32))

    def memberships(self, indexes: np.ndarray) -> np.ndarray:
        """(N, K), summing to one: equations 5.3 and 5.6."""
        return softmax(_kernel(indexes, self.support) @ self.coefficients + self.biases)


def winner_takes_all(memberships: np.ndarray) -> np.ndarray:
    """(N, K): equation 5.5."""
    return memberships * (memberships == memberships.max(axis=1, keepdims=True))


def categories_path(extractor: str) -> Path:
    return Path(__file__).with_name(f"categories-{extractor}.npz")


def ssc_index(grids: np.ndarray, extractor: str) -> np.ndarray:
    """Stored grids (N, len(PLANES), 7, 7) to their memberships of CATEGORIES, as (N, 1, 7)."""
    with np.load(categories_path(extractor)) as arrays:
        return IndexClassifier(**arrays).memberships(ssr_index(grids))[:, np.newaxis]


def _kernel(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Degree two, on the regions' mean cosine: equation 5.1."""
    left, right = (unit(x.astype(np.float32)).reshape(len(x), -1) for x in (one, other))
    return (left @ right.T / one.shape[1] + 1) ** 2
