"""From a detection map to the stored grid (thesis 3.6 and 3.7)."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from indexing.extractors.detectors import sigmoid
from indexing.extractors.weights import Weights
from indexing.row import GRID
from indexing.vocabulary import THINGS, share_planes

# A thing that takes this share of a cell is about as likely to be there as not.
EVEN_SHARE = 0.35
TINY_SHARE = 1e-4


def aggregate(cells: np.ndarray, size: int = GRID) -> NDArray[np.float32]:
    """(H, W, D) to (size, size, D): means by area, equation 3.29."""
    rows, columns = _tiling(cells.shape[0], size), _tiling(cells.shape[1], size)
    return columns @ np.tensordot(rows, cells.astype(np.float32), axes=1)


def people_evidence(shares: np.ndarray, embedding: np.ndarray) -> np.ndarray:
    """What tells whether anybody is in a photo: people's highest and mean share, and the scene."""
    people = shares[..., share_planes("people")].sum(axis=-1)
    peak, mean = people.max(), people.mean()
    return np.hstack([peak, np.log(np.array([peak, mean]) + TINY_SHARE), embedding])


def make_grid(shares: np.ndarray, embedding: np.ndarray, weights: Weights) -> NDArray[np.uint8]:
    """(len(PLANES), 7, 7) from the classes' shares (7, 7, len(CLASSES)) and the embedding (D,).

    The likeliest cell for people gets the calibrated chance that the photo has anybody in it. So
    a far-off child makes one cell sure, and a dog's coat that looks like hair does not.
    """
    presence = {}
    for thing in THINGS:
        squared = shares[..., share_planes(thing)].sum(axis=-1).clip(0, 1) ** 2
        presence[thing] = squared * (1 + EVEN_SHARE**2) / (squared + EVEN_SHARE**2)
    anybody = sigmoid(
        people_evidence(shares, embedding) @ weights["people"] + weights["people_bias"]
    )
    scale = anybody / max(presence["people"].max(), TINY_SHARE)
    for thing in THINGS:
        if thing.startswith("people"):
            presence[thing] *= scale
    planes = [*shares.transpose(2, 0, 1), *presence.values()]
    return np.rint(np.stack(planes) * 255).astype(np.uint8, order="C")


@cache
def _tiling(cells: int, tiles: int) -> NDArray[np.float32]:
    """(tiles, cells): the share of each tile that each cell takes."""
    edges = np.linspace(0, cells, tiles + 1)
    overlaps = np.diff(np.clip(np.arange(cells + 1), edges[:-1, None], edges[1:, None]))
    return (overlaps * tiles / cells).astype(np.float32)
