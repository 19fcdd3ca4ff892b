"""Rebuild the class indexes (SSC, thesis 5.3) from model-labelled photos of the even halves."""

from itertools import compress
from pathlib import Path

import numpy as np

from evaluation import corpus, indexed
from evaluation.baselines.classifiers import CATEGORIES, IndexClassifier, categories_path
from indexing.extractors.detectors import softmax
from indexing.extractors.indexer import EXTRACTORS
from retrieval.scoring.measures import ssr_index

PHOTOS_PER_CLASS = 40
# What SigLIP 2 is asked, in the order of CATEGORIES. The last are the miscellaneous class.
PHRASES = (
    ("people indoors in a room", "a family at home", "people at a table in a restaurant"),
    ("an empty room with furniture", "a kitchen", "objects on a table"),
    ("a park with grass and trees", "a garden", "people on the grass in a park"),
    ("mountains", "a rocky cliff", "hikers in the mountains"),
    ("a lake", "a river", "a beach by the sea"),
    ("a swimming pool", "people in a swimming pool"),
    ("a city street", "people on a sidewalk", "buildings in a town"),
    ("a dark blurry picture", "a close-up of a face", "a sports stadium", "a vehicle"),
)
_SHARPNESS = 100
_LEAST_CONFIDENCE = 0.8


def train(shared: Path, models: Path) -> None:
    paths, classes = labelled_photos(shared, models)
    members = classes[:, np.newaxis] == np.arange(len(CATEGORIES))
    for extractor in EXTRACTORS:
        indexes = ssr_index(indexed.rows(shared, models, extractor, paths).grid)
        np.savez_compressed(
            categories_path(extractor), **vars(IndexClassifier.fit(indexes, members))
        )


def labelled_photos(shared: Path, models: Path) -> tuple[list[Path], np.ndarray]:
    """A seeded sample of the photos that the model is sure of, and their numbers in PHRASES."""
    sets = [corpus.encoded(shared, models, name) for name in corpus.SETS]
    paths = [path for photos in sets for path in compress(photos.paths, photos.training)]
    embeddings = np.vstack([photos.embedding[photos.training] for photos in sets], dtype=np.float32)
    text = corpus.CachedText(models)
    cosines = [
        (embeddings @ text.encode([f"a photo of {phrase}." for phrase in phrases]).T).max(axis=1)
        for phrases in PHRASES
    ]
    random = np.random.default_rng(0)
    chosen = [
        random.permutation(np.flatnonzero(confidence >= _LEAST_CONFIDENCE))[:PHOTOS_PER_CLASS]
        for confidence in softmax(_SHARPNESS * np.transpose(cosines)).T
    ]
    classes = np.repeat(np.arange(len(chosen)), [len(rows) for rows in chosen])
    return [paths[row] for row in np.concatenate(chosen)], classes
