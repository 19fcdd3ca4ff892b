"""From a detection map to the stored grid (thesis 3.6 and 3.7)."""

import numpy as np
from numpy.typing import NDArray

from indexing.detectors import sigmoid
from indexing.row import GRID
from indexing.vocabulary import THINGS, share_planes
from indexing.weights import Weights

# A thing that takes this much of a cell is as surely in the cell as it is in the photo.
SURE_SHARE = 0.5
TINY_SHARE = 1e-4

_PEOPLE = [index for index, thing in enumerate(THINGS) if thing.startswith("people")]


def aggregate(cells: np.ndarray, size: int = GRID) -> NDArray[np.float32]:
    """(H, W, D) to (size, size, D): means by area, equation 3.29."""
    rows, columns = _tiling(cells.shape[0], size), _tiling(cells.shape[1], size)
    return columns @ np.tensordot(rows, cells.astype(np.float32), axes=1)


def thing_shares(shares: np.ndarray) -> np.ndarray:
    """(..., len(CLASSES)) to (..., len(THINGS))."""
    return np.stack([shares[..., share_planes(thing)].sum(axis=-1) for thing in THINGS], axis=-1)


def presence_evidence(shares: np.ndarray, embedding: np.ndarray) -> np.ndarray:
    """What tells whether a photo has each thing: its highest and mean share, and the scene."""
    things = thing_shares(shares)
    peak, mean = things.max(axis=(0, 1)), things.mean(axis=(0, 1))
    return np.concatenate([peak, np.log(peak + TINY_SHARE), np.log(mean + TINY_SHARE), embedding])


def make_grid(shares: np.ndarray, embedding: np.ndarray, weights: Weights) -> NDArray[np.uint8]:
    """(len(PLANES), 7, 7) from the classes' shares (7, 7, len(CLASSES)) and the embedding (D,).

    A thing's plane is the calibrated chance that the photo has it, laid over the cells where its
    detector answers most. So a far-off child still makes one cell sure.
    """
    evidence = presence_evidence(shares, embedding)
    in_photo = sigmoid(evidence @ weights["presence"] + weights["presence_bias"])
    things = thing_shares(shares)
    sure = things.max(axis=(0, 1)).clip(TINY_SHARE, SURE_SHARE)
    presence = in_photo * np.minimum(things / sure, 1)
    # No face, figure, crowd or skin is likelier than people are.
    presence[..., _PEOPLE] = np.minimum(presence[..., _PEOPLE], presence[..., _PEOPLE[:1]])
    planes = np.concatenate([shares, presence], axis=-1).transpose(2, 0, 1)
    return np.rint(planes * 255).astype(np.uint8, order="C")


def _tiling(cells: int, tiles: int) -> NDArray[np.float32]:
    """(tiles, cells): the share of each tile that each cell takes."""
    edges = np.linspace(0, cells, tiles + 1)
    overlaps = np.diff(np.clip(np.arange(cells + 1), edges[:-1, None], edges[1:, None]))
    return (overlaps * tiles / cells).astype(np.float32)
