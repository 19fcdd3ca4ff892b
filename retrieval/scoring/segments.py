"""Segmentation after detection (thesis 3.9): neighbouring cells that show the same become one."""

from dataclasses import dataclass, field
from itertools import combinations, product

import numpy as np
from scipy import ndimage

from indexing.row import GRID
from indexing.vocabulary import CLASSES, NONE_OF_THESE, PARENTS, presence_plane, share_planes
from retrieval.scoring.layout import Box

FAMILY_PLANES = {family: share_planes(family) for family in (*PARENTS, NONE_OF_THESE)}

# The histogram intersection from which a cell joins the cluster beside it.
_CLOSE_ENOUGH = 0.75
# A child names a segment if it has this much of its parent's share. Otherwise the parent does.
_CLEAR_CHILD = 0.6
_FEWEST_CELLS = 3
_LEAST_CERTAINTY = 0.4
# People seldom fill a cell, and matter however small they are.
_PEOPLE_FAVOUR = 1.5

_SPANS = list(combinations(range(GRID + 1), 2))
_INSIDE_SPAN = np.array([[start <= i < end for i in range(GRID)] for start, end in _SPANS], float)


@dataclass(frozen=True)
class Segment:
    concept: str
    box: Box
    """The rectangle that fits the segment best, which may leave out its outlying cells."""
    size: float
    """Its share of the photo."""
    certainty: float
    """The concept's mean share of its cells."""
    cells: np.ndarray = field(compare=False, repr=False)
    """(7, 7) bool."""


def segment(grid: np.ndarray) -> list[Segment]:
    """The segments of one photo's grid (len(PLANES), 7, 7), largest first. There may be none."""
    shares = grid[: len(CLASSES)].transpose(1, 2, 0) / 255
    clusters = _cluster(shares)
    centres = [shares[clusters == number].mean(axis=0) for number in range(clusters.max() + 1)]
    labels = np.array([_label(centre) for centre in centres])[clusters]
    segments = [_merged(label, cells, shares) for label, cells in _connected(labels)]
    segments.sort(key=lambda found: -found.size)
    somebody = grid[presence_plane("people")].max() > 127
    main_person = next((s for s in segments if somebody and s.concept == "people"), None)
    return [
        found
        for found in segments
        if found.certainty >= _LEAST_CERTAINTY
        and (found.cells.sum() >= _FEWEST_CELLS or found is main_person)
    ]


def _cluster(shares: np.ndarray) -> np.ndarray:
    """(7, 7) cluster numbers, from one pass in reading order with running means as centres."""
    clusters = np.zeros((GRID, GRID), int)
    sums, counts = np.zeros((GRID * GRID, shares.shape[-1])), np.zeros(GRID * GRID)
    for row, column in product(range(GRID), repeat=2):
        cell = shares[row, column]
        adjacent = {clusters[at] for at in ((row - 1, column), (row, column - 1)) if min(at) >= 0}
        likeness = [(np.minimum(cell, sums[n] / counts[n]).sum(), n) for n in adjacent]
        _, chosen = max([(_CLOSE_ENOUGH, np.count_nonzero(counts)), *likeness])
        clusters[row, column] = chosen
        sums[chosen] += cell
        counts[chosen] += 1
    return clusters


def _label(centre: np.ndarray) -> str:
    totals = {family: centre[planes].sum() for family, planes in FAMILY_PLANES.items()}
    totals["people"] *= _PEOPLE_FAVOUR
    family = max(totals, key=totals.__getitem__)
    # Blue and cloud are one sky, and face and clothes one person, but a lawn is not its path.
    return _likeliest_child(family, centre) if family == "ground" else family


def _likeliest_child(concept: str, centre: np.ndarray) -> str:
    planes = share_planes(concept)
    return CLASSES[planes][centre[planes].argmax()]


def _connected(labels: np.ndarray) -> list[tuple[str, np.ndarray]]:
    parts = []
    for concept in sorted(set(labels.flat) - {NONE_OF_THESE}):
        numbers, count = ndimage.label(labels == concept)
        parts += [(str(concept), numbers == number + 1) for number in range(count)]
    return parts


def _merged(label: str, cells: np.ndarray, shares: np.ndarray) -> Segment:
    centre = shares[cells].mean(axis=0)
    child = _likeliest_child(label, centre)
    whole, part = (float(centre[share_planes(name)].sum()) for name in (label, child))
    clear = label != "people" and part >= max(_CLEAR_CHILD * whole, _LEAST_CERTAINTY)
    concept, certainty = (child, part) if clear else (label, min(whole, 1))
    return Segment(concept, _best_box(cells), float(cells.mean()), certainty, cells)


def _best_box(cells: np.ndarray) -> Box:
    """The rectangle with the greatest intersection over union with the cells."""
    shared = _INSIDE_SPAN @ cells @ _INSIDE_SPAN.T
    lengths = _INSIDE_SPAN.sum(axis=1)
    fit = shared / (np.outer(lengths, lengths) + cells.sum() - shared)
    (top, bottom), (left, right) = (_SPANS[n] for n in divmod(int(fit.argmax()), len(_SPANS)))
    return left / GRID, top / GRID, right / GRID, bottom / GRID
