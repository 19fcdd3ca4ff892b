"""Index rows for a large library: those of real photos, each moved a little toward another."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from evaluation import corpus
from indexing.extractors import tokens
from indexing.extractors.weights import load_weights

REAL_PHOTOS = 1200
FIELDS = ("grid", "embedding", "word_cells", "cell_features")


def perturbed_rows(shared: Path, models: Path) -> Iterator[dict[str, bytes]]:
    photos, weights = corpus.encoded(shared, models, "everyday"), load_weights("siglip2")
    real = [tokens.make_row(photos.output(row), weights) for row in range(REAL_PHOTOS)]
    stored = {name: np.stack([getattr(row, name) for row in real]) for name in FIELDS}
    floats = {name: values.astype(np.float32) for name, values in stored.items()}
    random = np.random.default_rng(0)
    while True:
        (first, second), share = random.integers(REAL_PHOTOS, size=2), 0.35 * random.random()
        mixed = {name: (1 - share) * v[first] + share * v[second] for name, v in floats.items()}
        mixed["embedding"] /= np.linalg.norm(mixed["embedding"])
        yield {name: mixed[name].astype(stored[name].dtype).tobytes() for name in FIELDS}
