"""Training the thesis's detectors: one-against-rest SVMs on colour and texture (3.3)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from django.conf import settings
from sklearn.svm import SVC

from evaluation import indexed
from evaluation.training.examples import Example
from evaluation.training.people import fit_people
from indexing.extractors import classic
from indexing.extractors.aggregation import aggregate
from indexing.extractors.detectors import quadratic_scores
from indexing.extractors.reconciliation import window_means
from indexing.extractors.tokens import SIDE
from indexing.extractors.weights import Weights
from indexing.vocabulary import CLASSES

PENALTY = 100
# Labels overlap in these features, and at this penalty the exact optimum is slow to reach.
TOLERANCE = 0.1
WINDOW_STEPS = 3
PUBLIC_WINDOWS = 8
PURE = 0.95

Labelled = tuple[np.ndarray, list[int]]
"""Windows' moments (N, 66) and their classes."""


def photo_moments(path: Path) -> np.ndarray:
    return indexed.moments(settings.MODELS_DIR, path)


def fit(examples: Sequence[Example]) -> Weights:
    """Learn the labelled patches, then also windows under public labels, as the child that fits."""
    labelled = [
        (_windows(example)[list(example.patches)], list(example.patches.values()))
        for example in examples
        if example.patches
    ]
    first, random = _fit_svms(labelled), np.random.default_rng(0)
    public = [_public_windows(example, first, random) for example in examples if example.areas]
    weights = _fit_svms(labelled + public)
    few = examples[::4]
    shares = [classic.detect(photo_moments(e.path), weights) for e in few]
    embeddings = [classic.embed(photo_moments(e.path), weights) for e in few]
    return weights | fit_people(few, shares, embeddings)


def fit_form(vectors: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """One SVM as a matrix for `quadratic_scores`. Each of `vectors` (N, D) ends in a 1."""
    svm = SVC(C=PENALTY, kernel="poly", degree=2, gamma=1, tol=TOLERANCE).fit(vectors, wanted)
    form = (svm.support_vectors_.T * svm.dual_coef_) @ svm.support_vectors_
    form[-1, -1] += svm.intercept_[0]
    return form


def _windows(example: Example) -> np.ndarray:
    """(196, 66): the moments of a window around each patch."""
    windows = window_means(photo_moments(example.path), WINDOW_STEPS)
    return aggregate(windows, SIDE).reshape(SIDE**2, -1)


def _public_windows(example: Example, weights: Weights, random: np.random.Generator) -> Labelled:
    shares, allowed = map(np.stack, zip(*example.areas, strict=True))
    patches = random.permutation(np.flatnonzero(shares.max(axis=0) > PURE))[:PUBLIC_WINDOWS]
    moments = _windows(example)[patches]
    scores = quadratic_scores(classic.kernel_vectors(moments, weights), weights["forms"])
    possible = allowed[shares.argmax(axis=0)[patches]]
    return moments, np.where(possible, scores, -np.inf).argmax(axis=1).tolist()


def _fit_svms(labelled: list[Labelled]) -> Weights:
    moments, classes = map(np.concatenate, zip(*labelled, strict=True))
    features = classic.statistics(moments)
    weights = {"mean": features.mean(axis=0), "deviation": features.std(axis=0)}
    vectors = classic.kernel_vectors(moments, weights)
    forms = [fit_form(vectors, classes == number) for number in range(len(CLASSES))]
    return weights | {"forms": np.stack(forms, dtype=np.float32)}
