"""Photo summarisation (thesis 8.2.3): partitioning a sequence of photos, and picking key photos."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from albums.places.geography import distance_km

SHORTEST_PAUSE = 20 * 60
# Any one of these makes a cut, and so do shares of them that add up to one.
CUTTING_PAUSE = 4 * 3600
CUTTING_KM = 25
UNRELATED_CONTENT = 0.75
RELATED_COSINE = 0.5
CONTEXT = 8
LIKENESS_PENALTY = 1.2


def partition(
    seconds: np.ndarray, places: np.ndarray, contents: Callable[[slice], np.ndarray]
) -> list[slice]:
    """Split N photos in order of time into moments.

    `seconds` is (N,), and `places` (N, 2) degrees, NaN where unknown. `contents` gives the centred
    embeddings (n, D) of some photos, zero where unknown. Photos with no pause between them form a
    run. A cut depends on the two runs beside it alone, so any page of a library splits alike.
    """
    pauses = np.abs(np.diff(seconds))
    edges = [0, *(np.flatnonzero(pauses >= SHORTEST_PAUSE) + 1).tolist(), len(seconds)]
    cuts = [0]
    for start, at, end in zip(edges, edges[1:], edges[2:], strict=False):
        evidence = pauses[at - 1] / CUTTING_PAUSE
        if evidence < 1:
            evidence += _km_between(places[start:at], places[at:end]) / CUTTING_KM
        if evidence < 1:
            before = contents(slice(max(start, at - CONTEXT), at))
            after = contents(slice(at, min(end, at + CONTEXT)))
            evidence += UNRELATED_CONTENT * _change(before.sum(axis=0), after.sum(axis=0))
        if evidence >= 1:
            cuts.append(at)
    return [slice(a, b) for a, b in pairwise([*cuts, len(seconds)]) if b > a]


def _km_between(before: np.ndarray, after: np.ndarray) -> float:
    before, after = (run[~np.isnan(run[:, 0])] for run in (before, after))
    return float(distance_km(*before[-1], *after[0])) if len(before) and len(after) else 0.0


def _change(before: np.ndarray, after: np.ndarray) -> float:
    lengths = np.linalg.norm(before) * np.linalg.norm(after)
    return float(np.clip(1 - before @ after / lengths / RELATED_COSINE, 0, 1)) if lengths else 0.0


def merit(clarity: np.ndarray, faces: np.ndarray, liked: np.ndarray) -> np.ndarray:
    """(N,) from three (N,) in 0..1. A face counts as far as the photo is clear."""
    return clarity * (1 + 0.6 * faces) + liked


def key_photos(merits: np.ndarray, contents: np.ndarray, count: int) -> list[int]:
    """The best of (N,) photos first, each next one the best that is unlike those before it."""
    contents = contents / np.linalg.norm(contents, axis=1, keepdims=True).clip(1e-9)
    likeness, left = np.zeros(len(merits)), merits.astype(float)
    chosen: list[int] = []
    for _ in range(min(count, len(merits))):
        chosen.append(best := int(np.argmax(left - LIKENESS_PENALTY * likeness**2)))
        likeness = np.maximum(likeness, contents @ contents[best])
        left[best] = -np.inf
    return chosen
