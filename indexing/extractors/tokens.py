"""Detection on SigLIP 2's tokens, one for each 16 x 16 patch of the model's input."""

from pathlib import Path

import numpy as np

from indexing.extractors.aggregation import aggregate, make_grid
from indexing.extractors.detectors import favour_likeliest_child, network_scores, softmax
from indexing.extractors.reconciliation import window_means
from indexing.extractors.weights import Weights, load_weights
from indexing.row import IndexRow, to_int8
from indexing.siglip2.vectors import unit
from indexing.siglip2.vision import VisionOutput, VisionTower
from indexing.siglip2.word_cells import compress

SIDE = 14
STORED_FEATURES = 128
NEIGHBOUR_FEATURES = 64

# A patch's height and its distance from mid-height, about as loud as a strong token feature.
_HEIGHT = np.linspace(-1, 1, SIDE, dtype=np.float32)[:, np.newaxis].repeat(SIDE, axis=1)
_PLACE = np.stack([4 * _HEIGHT, 6 * np.abs(_HEIGHT) - 3], axis=-1)


class TokenIndexer:
    def __init__(self, models: Path) -> None:
        self._tower = VisionTower(models)
        self._weights = load_weights("siglip2")

    def index(self, pixels: np.ndarray) -> IndexRow:
        return make_row(self._tower.encode(pixels), self._weights)


def normalised(middle: np.ndarray, weights: Weights) -> np.ndarray:
    """Middle tokens (..., 768), standardised as in equation 3.10 and scaled to length one."""
    return unit((middle - weights["token_mean"]) / weights["token_deviation"])


def project(vectors: np.ndarray, part: str, weights: Weights) -> np.ndarray:
    """(..., 768) onto the principal axes of the tokens, the windows or the scene."""
    return np.tensordot(vectors - weights[f"{part}_centre"], weights[f"{part}_axes"], axes=1)


def patch_features(output: VisionOutput, weights: Weights) -> np.ndarray:
    """(14, 14, D): each patch's middle token, then its neighbours', window, scene and place.

    The middle token knows what the patch is made of. The rest tells a pool from a pond.
    """
    tokens = project(normalised(output.middle, weights), "token", weights)
    edged = np.pad(tokens[..., :NEIGHBOUR_FEATURES], ((1, 1), (1, 1), (0, 0)), mode="edge")
    windows = project(output.word_cells, "window", weights).repeat(2, axis=0).repeat(2, axis=1)
    scene = np.tile(project(output.embedding, "scene", weights), (SIDE, SIDE, 1))
    return np.concatenate([tokens, window_means(edged, 3), windows, scene, _PLACE], axis=-1)


def detect(features: np.ndarray, weights: Weights) -> np.ndarray:
    """(7, 7, len(CLASSES)): each class's share of each cell."""
    return aggregate(favour_likeliest_child(softmax(network_scores(features, weights))))


def make_row(output: VisionOutput, weights: Weights) -> IndexRow:
    features = patch_features(output, weights)
    return IndexRow(
        grid=make_grid(detect(features, weights), output.embedding, weights),
        embedding=output.embedding.astype(np.float16),
        word_cells=compress(output.word_cells),
        cell_features=to_int8(aggregate(features[..., :STORED_FEATURES])),
    )
