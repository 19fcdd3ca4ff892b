"""SVMs against SICA (thesis table 7.11), both taught the same few patches."""

from pathlib import Path

import numpy as np

from evaluation import indexed
from evaluation.baselines.sica import Sica
from evaluation.blending import ScoringHalf
from evaluation.comparison import by_similarity, mean_precision
from evaluation.metrics import Table
from evaluation.quality.thesis_examples import EXAMPLES
from evaluation.training.examples import Example, load_examples
from evaluation.training.svms import WINDOW_STEPS, fit_form
from indexing.extractors import classic, tokens
from indexing.extractors.aggregation import aggregate
from indexing.extractors.detectors import quadratic_scores
from indexing.extractors.indexer import EXTRACTORS
from indexing.extractors.reconciliation import window_means
from indexing.extractors.weights import Weights, load_weights
from indexing.siglip2.vectors import unit
from indexing.vocabulary import CLASSES
from retrieval.scoring.measures import GRID_4X4

# 378 in all, where the thesis had 375.
PATCHES_PER_CLASS = 14


def run(shared: Path, models: Path) -> list[Table]:
    photos = ScoringHalf(shared, models, "everyday")
    patches = _few_patches(load_examples(shared, models))
    rows = [(extractor, *_both(photos, patches, extractor)) for extractor in EXTRACTORS]
    note = f"mAP of three examples, on indexes learnt from {len(patches)} model-labelled patches."
    return [Table("SVM against SICA", ("Extractor", "SVM", "SICA", "Prototypes"), rows, note)]


def _few_patches(examples: list[Example]) -> list[tuple[Example, int]]:
    """The same number of each class, in a seeded order."""
    patches = [(example, patch) for example in examples for patch in example.patches]
    order = np.random.default_rng(0).permutation(len(patches))
    classes = np.array([example.patches[patch] for example, patch in patches])[order]
    kept = [np.flatnonzero(classes == n)[:PATCHES_PER_CLASS] for n in range(len(CLASSES))]
    return [patches[row] for row in order[np.sort(np.hstack(kept))]]


def _both(
    photos: ScoringHalf, patches: list[tuple[Example, int]], extractor: str
) -> tuple[float, float, int]:
    weights = load_weights(extractor)
    normalise = classic.fused if extractor == "classic" else unit
    features = [_features(photos.models, e, extractor, weights)[patch] for e, patch in patches]
    vectors, classes = normalise(np.stack(features)), np.array([e.patches[p] for e, p in patches])
    cells = normalise(photos.rows(extractor).cell_features.astype(np.float32))
    sica = Sica(vectors.shape[1])
    for vector, label in zip(vectors, classes, strict=True):
        sica.learn(vector, label)
    ones = np.insert(vectors, vectors.shape[1], 1, axis=1)
    forms = np.stack([fit_form(ones, classes == n) for n in range(len(CLASSES))], dtype=np.float32)
    flat = np.insert(cells, cells.shape[-1], 1, axis=-1).reshape(-1, ones.shape[1])
    by_class = quadratic_scores(flat, forms), sica.scores(cells, len(CLASSES))
    # Margins and cosines have no common scale for a softmax, so each cell takes its winner.
    winners = (scores.argmax(axis=-1).reshape(cells.shape[:-1]) for scores in by_class)
    maps = (np.eye(len(CLASSES))[each] for each in winners)
    draws = photos.draws(EXAMPLES)
    by_svm, by_sica = (mean_precision(draws, by_similarity(draws, GRID_4X4.index(m))) for m in maps)
    return by_svm, by_sica, len(sica.labels)


def _features(models: Path, example: Example, extractor: str, weights: Weights) -> np.ndarray:
    """(196, F): each patch, described as the stored cells are."""
    if extractor == "classic":
        windows = window_means(indexed.moments(models, example.path), WINDOW_STEPS)
        features = classic.standardised(aggregate(windows, tokens.SIDE), weights)
    else:
        features = tokens.patch_features(example.output, weights)[..., : tokens.STORED_FEATURES]
    return features.reshape(tokens.SIDE**2, -1)
