"""Query by spatial icons (thesis 7.4): fuzzy truth of concepts in boxes, for N photos at once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby, product

import numpy as np
from numpy.typing import NDArray

from indexing.row import GRID
from indexing.vocabulary import THINGS, presence_plane, share_planes

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in fractions of the photo as displayed."""

# People draw loosely: this suits those who mean half of a box, and those who mean a quarter.
DEFAULT_CUTOFF = 0.35

# Of two photos that both have a thing in the box, the one where it fills the box comes first.
FILL_WEIGHT = 0.15


@dataclass(frozen=True)
class Term:
    box: Box
    concept: str | None = None
    word: str | None = None
    negated: bool = False


def cell_weights(box: Box) -> NDArray[np.float32]:
    """(49,): the share of the box that lies in each cell, row by row. They sum to one."""
    left, top, right, bottom = box
    return np.outer(_overlaps(top, bottom), _overlaps(left, right)).ravel().astype(np.float32)


def concept_truth(planes: NDArray[np.uint8], concept: str, box: Box) -> NDArray[np.float32]:
    """(N,) in 0..1 from planes (len(PLANES), 49, N).

    Most concepts are true by their share of the box (equation 7.4), a parent's being the sum of
    its children's. Things are true by the likeliest cell of the box.
    """
    grids = planes.reshape(len(planes), GRID, GRID, planes.shape[-1])
    if concept not in THINGS:
        return _mean_in_box(grids[share_planes(concept)], box)
    presence = grids[presence_plane(concept)]
    fill = _mean_in_box(presence[np.newaxis], box)
    return _peak_in_box(presence, box) * (1 - FILL_WEIGHT * (1 - fill))


def score_layout(
    layout: Sequence[Sequence[Term]], truth: Callable[[Term], np.ndarray]
) -> np.ndarray:
    """An OR of ANDs by equations 7.7 to 7.9. `truth` gives a term's truth before negation."""

    def signed(term: Term) -> np.ndarray:
        return 1 - truth(term) if term.negated else truth(term)

    return reduce(np.maximum, (reduce(np.minimum, map(signed, terms)) for terms in layout))


def cell_map(grid: NDArray[np.uint8], concept: str) -> NDArray[np.float32]:
    """(7, 7) in 0..1: where one photo's grid (len(PLANES), 7, 7) shows the concept."""
    planes = grid[[presence_plane(concept)]] if concept in THINGS else grid[share_planes(concept)]
    return np.minimum(planes.sum(axis=0, dtype=np.float32) / 255, 1)


def _overlaps(start: float, end: float) -> NDArray[np.float64]:
    """(7,): the share of a span that lies in each row or column."""
    lengths = np.diff(np.clip(np.arange(GRID + 1) / GRID, start, end))
    return lengths / lengths.sum()


def _runs(weights: np.ndarray) -> Iterator[tuple[slice, float]]:
    """Neighbouring rows or columns of equal weight, which can be reduced as integers."""
    for weight, run in groupby(range(GRID), key=weights.round(9).__getitem__):
        if weight > 0:
            cells = list(run)
            yield slice(cells[0], cells[-1] + 1), float(weight)


def _blocks(box: Box) -> Iterator[tuple[slice, slice, float]]:
    """At most nine rectangles of cells, each with the share of the box in one of its cells."""
    left, top, right, bottom = box
    spans = product(_runs(_overlaps(top, bottom)), _runs(_overlaps(left, right)))
    for (rows, height), (columns, width) in spans:
        yield rows, columns, height * width


def _mean_in_box(grids: NDArray[np.uint8], box: Box) -> NDArray[np.float32]:
    total = np.zeros(grids.shape[-1], np.float32)
    for rows, columns, weight in _blocks(box):
        # Five children in 49 cells, each at most 255, still fit in 16 bits.
        sums = grids[:, rows, columns].sum(axis=(0, 1, 2), dtype=np.uint16)
        total += sums * np.float32(weight / 255)
    return np.minimum(total, 1, out=total)


def _peak_in_box(grid: NDArray[np.uint8], box: Box) -> NDArray[np.float32]:
    """The highest cell. One that is mostly outside the box counts for less."""
    blocks = list(_blocks(box))
    fullest = max(weight for _, _, weight in blocks)
    peak = np.zeros(grid.shape[-1], np.float32)
    for rows, columns, weight in blocks:
        reach = min(1, 2 * weight / fullest)
        np.maximum(peak, grid[rows, columns].max(axis=(0, 1)) * np.float32(reach / 255), out=peak)
    return np.minimum(peak, 1, out=peak)
