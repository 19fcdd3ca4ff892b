"""What eight bits cost: the towers against their float32 selves."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from evaluation import corpus
from evaluation.metrics import Table
from evaluation.stored import StoredHalf
from indexing.siglip2.prepare import prepare
from indexing.siglip2.text import TextTower
from indexing.siglip2.vision import VisionTower

_TIMED = 20


def run(shared: Path, models: Path) -> list[Table]:
    prepare(models, precision="float32")
    photos = StoredHalf(shared, models, "everyday")
    paths = np.array(corpus.photo_paths(shared, "everyday"))[photos.half]
    captions = np.array(corpus.captions(shared))[photos.half, 0].tolist()
    exact_photos = _exact_embeddings(models, paths)
    exact_texts = corpus.CachedText(models, "float32").encode(captions)
    texts = corpus.CachedText(models).encode(captions)

    searched = [photos.text_truth(caption) for caption in captions]
    recalls = {
        "float32, cosine": _recall_at_one(exact_texts @ exact_photos.T),
        "8 bits, cosine": _recall_at_one(texts @ photos.embeddings[:].T),
        "8 bits, Tessera's text search": _recall_at_one(np.array(searched)),
    }
    rows = [(name, recall, recall / recalls["float32, cosine"]) for name, recall in recalls.items()]
    note = f"The first caption of each of {len(paths)} photos. Target: 0.98× float32."

    pixels = [corpus.model_input(path) for path in paths[:_TIMED]]
    towers: list[tuple[str, np.ndarray, Any, list[Any]]] = [
        ("Image", photos.embeddings[:] * exact_photos, VisionTower, pixels),
        ("Text", texts * exact_texts, TextTower, [[caption] for caption in captions[:_TIMED]]),
    ]
    costs = []
    for name, products, tower, inputs in towers:
        slow = _milliseconds(tower(models, precision="float32").encode, inputs)
        fast = _milliseconds(tower(models).encode, inputs)
        cosines = products.sum(axis=1, dtype=float)
        costs.append((name, cosines.mean(), cosines.min(), round(slow), round(fast), slow / fast))
    columns = ("Tower", "Mean cosine", "Least", "float32, ms", "8 bits, ms", "× faster")
    return [
        Table("The model in 8 bits", columns, costs, "One core. Target: a mean cosine of 0.99."),
        Table("Caption to photo", ("Model", "Recall at 1", "× float32"), rows, note),
    ]


def _exact_embeddings(models: Path, paths: np.ndarray) -> np.ndarray:
    cache = corpus.cache_folder(models, "float32") / f"embeddings-{corpus.listing(paths)}.npy"
    if not cache.exists():
        tower = VisionTower(models, precision="float32")
        embeddings = [tower.encode(corpus.model_input(path)).embedding for path in paths]
        cache.parent.mkdir(parents=True, exist_ok=True)
        np.save(cache, embeddings)
    return np.load(cache)


def _recall_at_one(scores: np.ndarray) -> float:
    return float(np.mean(scores.argmax(axis=1) == np.arange(len(scores))))


def _milliseconds(encode: Callable[[Any], object], inputs: list[Any]) -> float:
    """The median of this thread's own time, which other work on the machine disturbs least."""
    stamps = [time.thread_time()]
    for each in inputs:
        encode(each)
        stamps.append(time.thread_time())
    return 1000 * float(np.median(np.diff(stamps)))
