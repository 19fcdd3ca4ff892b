"""The same layout: histogram intersection (equation 7.11), cell by cell, for N photos at once."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from indexing.row import GRID
from indexing.vocabulary import CLASSES
from retrieval.scoring.segments import FAMILY_PLANES

# The overlap that parts matching layouts from the rest, as tuned on the label maps of scenes.
# Less certain detections overlap less.
MATCHING_OVERLAP = {"siglip2": 0.54, "classic": 0.41}
# Sky where the example has sky counts three times as much as its being the same kind of sky.
_PARENT_WEIGHT = 3
# Fainter shares of an example are left out, so that most planes are never read.
_FAINT = 16


def layout_similarity(
    planes: NDArray[np.uint8],
    example_grids: Sequence[np.ndarray] | np.ndarray,
    extractor: str = "siglip2",
) -> NDArray[np.float32]:
    """(N,) in 0..1, matching from 0.5, for planes (len(PLANES), 49, N).

    A photo is as good as its overlap with the nearest of the grids (len(PLANES), 7, 7).
    """
    examples = np.asarray(example_grids).reshape(len(example_grids), -1, GRID * GRID)
    examples = examples[:, : len(CLASSES)]
    parents = np.stack([_total(examples[:, at].swapaxes(0, 1)) for at in FAMILY_PLANES.values()], 1)
    parents, children = (np.where(x >= _FAINT, x, 0) for x in (parents, examples))
    shared = np.zeros((len(examples), planes.shape[-1]), np.uint16)
    for cell in range(GRID * GRID):
        wanted = zip(FAMILY_PLANES.values(), parents[..., cell].max(axis=0), strict=True)
        totals = [_total(planes[at, cell]) if needed else None for at, needed in wanted]
        for overlap, parent, child in zip(shared, parents, children, strict=True):
            overlap += _overlap(totals, parent[:, cell], len(overlap)) * np.uint16(_PARENT_WEIGHT)
            overlap += _overlap(planes[:, cell], child[:, cell], len(overlap))
    most = _PARENT_WEIGHT * parents.sum(axis=(1, 2)) + children.sum(axis=(1, 2))
    best = reduce(np.maximum, map(np.divide, shared, most.clip(1).astype(np.float32)))
    matching = MATCHING_OVERLAP[extractor]
    below, above = best / matching, (best - matching) / (1 - matching)
    return (np.minimum(below, 1) + np.maximum(above, 0)) / 2


def _total(shares: np.ndarray) -> NDArray[np.uint8]:
    """The sum along the first axis in eight bits, which rounded shares could just overflow."""
    return reduce(lambda total, share: total + np.minimum(share, ~total), shares)


def _overlap(shares: Sequence | np.ndarray, example: np.ndarray, count: int) -> NDArray[np.uint8]:
    """(N,): the intersection of one cell's shares (C, N) with the example's (C,)."""
    total, room = np.zeros(count, np.uint8), 255
    for plane in np.flatnonzero(example).tolist():
        share = min(int(example[plane]), room)
        room -= share
        # NumPy's minimum is many times faster against an array than against a number.
        total += np.minimum(shares[plane], np.full(count, share, np.uint8))
    return total
