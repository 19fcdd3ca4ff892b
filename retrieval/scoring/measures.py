"""Chapter 6: similarity of indexes, each M regions' histograms over C bins, and its integration."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from indexing.row import GRID
from indexing.siglip2.vectors import unit
from indexing.vocabulary import CLASSES
from retrieval.scoring.layout import Box, cell_weights

Measure = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""A query (M, C) and indexes (N, M, C) to each region's similarity (N, M)."""

# Keeps the logarithm of an empty bin finite.
_FLOOR = np.float32(1e-3)


@dataclass(frozen=True)
class Template:
    """A spatial aggregation template: regions, and their weights for equation 7.12."""

    boxes: Sequence[Box]
    weights: Sequence[float] | None = None

    def index(self, maps: np.ndarray) -> np.ndarray:
        """Detection maps (N, 7, 7, C) to indexes (N, M, C)."""
        shares = np.stack([cell_weights(box) for box in self.boxes])
        return shares @ maps.reshape(len(maps), GRID * GRID, maps.shape[-1]).astype(np.float32)


GRID_4X4 = Template(
    [(x / 4, y / 4, (x + 1) / 4, (y + 1) / 4) for y in range(4) for x in range(4)],
)
# Left, right, top, bottom and centre. The article says only that the centre weighs more.
CENTRE_FOCUS = Template(
    [
        (0, 0.25, 0.25, 0.75),
        (0.75, 0.25, 1, 0.75),
        (0, 0, 1, 0.25),
        (0, 0.75, 1, 1),
        (0.25, 0.25, 0.75, 0.75),
    ],
    (1, 1, 1, 1, 2),
)


def ssr_index(grids: np.ndarray, template: Template = GRID_4X4) -> np.ndarray:
    """Stored grids (N, len(PLANES), 7, 7) to indexes (N, M, len(CLASSES))."""
    return template.index(grids[:, : len(CLASSES)].transpose(0, 2, 3, 1)) / 255


def city_block(query: np.ndarray, indexes: np.ndarray) -> np.ndarray:
    """Equation 7.13, which is histogram intersection."""
    return 1 - np.abs(indexes - query).sum(axis=-1) / 2


def euclidean(query: np.ndarray, indexes: np.ndarray) -> np.ndarray:
    """Equation 6.3, turned to run from 0 to 1 like the city block."""
    return 1 - np.linalg.norm(indexes - query, axis=-1) / 2**0.5


def cosine(query: np.ndarray, indexes: np.ndarray) -> np.ndarray:
    """Equation 6.1."""
    return (unit(indexes) * unit(query)).sum(axis=-1)


def kullback_leibler(query: np.ndarray, indexes: np.ndarray) -> np.ndarray:
    """Equation 6.6, negated."""
    query, indexes = query + _FLOOR, indexes + _FLOOR
    return (query * np.log(indexes / query)).sum(axis=-1)


def symmetric_kullback_leibler(query: np.ndarray, indexes: np.ndarray) -> np.ndarray:
    """Equation 6.5, negated."""
    return kullback_leibler(query, indexes) + kullback_leibler(indexes, query)


MEASURES: dict[str, Measure] = {
    "City block": city_block,
    "Euclidean": euclidean,
    "Kullback-Leibler": kullback_leibler,
    "Symmetric Kullback-Leibler": symmetric_kullback_leibler,
    "Cosine": cosine,
}


def similarity(
    examples: np.ndarray,
    indexes: np.ndarray,
    measure: Measure = city_block,
    weights: Sequence[float] | None = None,
) -> np.ndarray:
    """(N,): to the nearest of the examples (K, M, C), by equations 7.12 and 7.14."""
    each = [np.average(measure(query, indexes), axis=1, weights=weights) for query in examples]
    return np.max(each, axis=0)


def integrated(examples: np.ndarray, local: np.ndarray, by_class: np.ndarray) -> np.ndarray:
    """(N,) for the rows `examples` of two indexes, mixed half and half: equation 6.14."""
    each = [
        similarity(local[[row]], local) + similarity(by_class[[row]], by_class) for row in examples
    ]
    return np.max(each, axis=0) / 2
