"""Photos of the public sets as index rows, by either extractor, cached for each index version."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock

from evaluation import corpus
from indexing.extractors import classic, tokens
from indexing.extractors.indexer import RECIPE, index_version
from indexing.extractors.weights import load_weights
from indexing.row import IndexRow
from indexing.siglip2.vision import VisionOutput


def moments(models: Path, path: Path) -> np.ndarray:
    """A photo's colour and Gabor moments, which no training changes."""
    saved = models / "evaluation" / f"moments-{RECIPE}" / path.parts[-3] / f"{path.stem}.npy"
    saved.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(saved.parent.with_suffix(".lock")):
        if not saved.exists():
            np.save(saved, classic.block_moments(corpus.model_input(path, "classic")))
        return np.load(saved)


def tower_output(shared: Path, models: Path, path: Path) -> VisionOutput:
    photos = _encoded(shared, models, path.parts[-3])
    return photos.output(photos.paths.index(path))


def rows(shared: Path, models: Path, extractor: str, paths: Sequence[Path]) -> IndexRow:
    """The photos' rows, stacked: each field gains a first axis of length N."""
    folder = models / "evaluation" / index_version(extractor)
    saved = folder / f"{corpus.listing(paths)}.npz"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(saved.with_suffix(".lock")):
        if not saved.exists():
            weights = load_weights(extractor)
            made = [
                classic.make_row(moments(models, path), weights)
                if extractor == "classic"
                else tokens.make_row(tower_output(shared, models, path), weights)
                for path in paths
            ]
            np.savez(saved, **vars(stacked(made)))
        with np.load(saved) as arrays:
            return IndexRow(**arrays)


def stacked(made: Sequence[IndexRow]) -> IndexRow:
    return IndexRow(*(np.stack([getattr(row, f.name) for row in made]) for f in fields(IndexRow)))


_encoded = cache(corpus.encoded)
