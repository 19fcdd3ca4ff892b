"""The thesis's own pipeline: colour and Gabor statistics (3.2) under polynomial SVMs (3.3)."""

from functools import cache

import numpy as np
from scipy import fft

from indexing.extractors.aggregation import aggregate, make_grid
from indexing.extractors.detectors import hybrid_softmax, quadratic_scores
from indexing.extractors.reconciliation import reconcile, window_means
from indexing.extractors.weights import Weights, load_weights
from indexing.row import GRID, IndexRow, to_int8
from indexing.siglip2.vectors import unit

STEP = 10
WINDOW_STEPS = range(2, 7)
COLOUR_FEATURES = 6

YIQ = np.array([[0.299, 0.587, 0.114], [0.596, -0.275, -0.321], [0.212, -0.523, 0.311]], np.float32)
SCALES, ANGLES = 5, 6
LOWEST_FREQUENCY, HIGHEST_FREQUENCY = 0.05, 0.4
# Mirrored borders keep the Fourier transform from joining the sky to the ground.
BORDER = 12


class ClassicIndexer:
    def __init__(self) -> None:
        self._weights = load_weights("classic")

    def index(self, pixels: np.ndarray) -> IndexRow:
        return make_row(block_moments(pixels), self._weights)


def block_moments(pixels: np.ndarray) -> np.ndarray:
    """uint8 (H, W, 3) to (H / 10, W / 10, 66): means and mean squares of 33 maps, in pairs.

    The maps are Y, I and Q (equation 3.3) and the 30 Gabor magnitudes of Y (3.5).
    """
    colours = np.tensordot(YIQ / 255, pixels.astype(np.float32), axes=(1, 2))
    spectrum = fft.fft2(np.pad(colours[0], BORDER, mode="reflect"))
    inside = slice(BORDER, -BORDER)
    bank = _gabor_bank(*spectrum.shape)
    textures = [np.abs(fft.ifft2(spectrum * gabor)[inside, inside]) for gabor in bank]
    maps = [*colours, *textures]
    return np.stack([_block_means(power) for plane in maps for power in (plane, plane**2)], axis=-1)


def statistics(moments: np.ndarray) -> np.ndarray:
    """Pairs of mean and mean square to pairs of mean and deviation: equations 3.4 and 3.6."""
    features = moments.copy()
    features[..., 1::2] = np.sqrt(np.maximum(moments[..., 1::2] - moments[..., ::2] ** 2, 0))
    return features


def standardised(moments: np.ndarray, weights: Weights) -> np.ndarray:
    """Equation 3.10."""
    return (statistics(moments) - weights["mean"]) / weights["deviation"]


def fused(features: np.ndarray) -> np.ndarray:
    """Unit vectors whose dot product is the mean of colour and texture cosines, equation 3.27."""
    parts = np.split(features, [COLOUR_FEATURES], axis=-1)
    return np.concatenate([unit(part) for part in parts], axis=-1) * 0.5**0.5


def kernel_vectors(moments: np.ndarray, weights: Weights) -> np.ndarray:
    """(..., 67): vectors whose squared dot product is the kernel of equation 3.20."""
    vectors = fused(standardised(moments, weights))
    return np.concatenate([vectors, np.ones_like(vectors[..., :1])], axis=-1)


def detect(moments: np.ndarray, weights: Weights) -> np.ndarray:
    """(7, 7, len(CLASSES)): each class's share of each cell, from windows of 20 to 60 pixels."""
    windows = (kernel_vectors(window_means(moments, size), weights) for size in WINDOW_STEPS)
    maps = [hybrid_softmax(quadratic_scores(vectors, weights["forms"])) for vectors in windows]
    return aggregate(reconcile(maps))


def embed(moments: np.ndarray, weights: Weights) -> np.ndarray:
    """(594,): the statistics of each ninth of the photo, as one unit vector."""
    return unit(fused(standardised(aggregate(moments, 3), weights)).ravel())


def make_row(moments: np.ndarray, weights: Weights) -> IndexRow:
    embedding = embed(moments, weights)
    return IndexRow(
        grid=make_grid(detect(moments, weights), embedding, weights),
        embedding=embedding.astype(np.float16),
        word_cells=np.zeros((GRID, GRID, 0), np.int8),
        cell_features=to_int8(standardised(aggregate(moments), weights)),
    )


def _block_means(plane: np.ndarray) -> np.ndarray:
    rows = plane.reshape(-1, STEP, plane.shape[1]).mean(axis=1)
    return rows.reshape(len(rows), -1, STEP).mean(axis=2)


@cache
def _gabor_bank(height: int, width: int) -> np.ndarray:
    """(30, height, width) frequency responses whose half-peak contours touch (Manjunath and Ma)."""
    v, u = np.meshgrid(fft.fftfreq(height), fft.fftfreq(width), indexing="ij")
    ratio = (HIGHEST_FREQUENCY / LOWEST_FREQUENCY) ** (1 / (SCALES - 1))
    bank = []
    for centre in np.geomspace(LOWEST_FREQUENCY, HIGHEST_FREQUENCY, SCALES):
        length = centre * (ratio - 1) / (ratio + 1)
        breadth = np.tan(np.pi / (2 * ANGLES)) * np.sqrt(centre**2 - length**2)
        for angle in np.arange(ANGLES) * np.pi / ANGLES:
            along = u * np.cos(angle) + v * np.sin(angle) - centre
            across = v * np.cos(angle) - u * np.sin(angle)
            bank.append(0.5 ** ((along / length) ** 2 + (across / breadth) ** 2))
    responses = np.array(bank, np.float32)
    responses[:, 0, 0] = 0  # Texture should not depend on brightness.
    # Responses this faint would be subnormal numbers, which slow the transform down.
    responses[responses < 1e-6] = 0
    return responses
