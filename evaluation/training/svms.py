"""Training the thesis's detectors: one-against-rest SVMs on colour and texture (3.3)."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from sklearn.svm import SVC

from evaluation.training.examples import Example
from evaluation.training.people import fit_people
from indexing import classic
from indexing.aggregation import aggregate
from indexing.indexer import model_input
from indexing.reconciliation import window_means
from indexing.tokens import SIDE
from indexing.vocabulary import CLASSES
from indexing.weights import Weights

PENALTY = 100
WINDOW_STEPS = 3


@cache
def photo_moments(path: Path) -> np.ndarray:
    with Image.open(path) as image:
        pixels = model_input("classic", ImageOps.exif_transpose(image).convert("RGB"))
    return classic.block_moments(pixels)


def fit(examples: Sequence[Example]) -> Weights:
    moments, classes = [], []
    for example in examples:
        if example.patches:
            windows = aggregate(window_means(photo_moments(example.path), WINDOW_STEPS), SIDE)
            moments += list(np.vstack(windows)[list(example.patches)])
            classes += example.patches.values()
    features = classic.statistics(np.array(moments))
    weights = {"mean": features.mean(axis=0), "deviation": features.std(axis=0)}
    vectors = classic.kernel_vectors(np.array(moments), weights)
    forms = [fit_form(vectors, np.equal(classes, number)) for number in range(len(CLASSES))]
    weights["forms"] = np.stack(forms, dtype=np.float32)
    few = examples[::4]
    shares = [classic.detect(photo_moments(e.path), weights) for e in few]
    embeddings = [classic.embed(photo_moments(e.path), weights) for e in few]
    return weights | fit_people(few, shares, embeddings)


def fit_form(vectors: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """One SVM as a matrix for `quadratic_scores`. Each of `vectors` (N, D) ends in a 1."""
    svm = SVC(C=PENALTY, kernel="poly", degree=2, gamma=1).fit(vectors, wanted)
    form = (svm.support_vectors_.T * svm.dual_coef_) @ svm.support_vectors_
    form[-1, -1] += svm.intercept_[0]
    return form
