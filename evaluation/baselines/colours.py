"""The baselines without semantics: HSV histograms (thesis 7.3.3), colour with texture (7.5.4)."""

import numpy as np
from PIL import Image

from indexing.extractors.aggregation import aggregate
from indexing.extractors.classic import COLOUR_FEATURES, statistics

# The papers name the 11 key colours but not their bounds, so these are ours.
KEY_COLOURS = (
    *("red", "orange", "yellow", "green", "blue", "purple", "pink"),
    *("brown", "black", "grey", "white"),
)
# In degrees, where each of the first seven ends. Past the last comes red again.
_HUE_ENDS = (15, 45, 70, 170, 255, 295, 345)
_RGB_STEPS = 16


def hsv_index(pixels: np.ndarray) -> np.ndarray:
    """uint8 (H, W, 3) to (16, 11): the key colours' shares of each block of a 4 x 4 grid."""
    hue, saturation, value = np.array(Image.fromarray(pixels).convert("HSV").split()) / 255
    colours = np.digitize(360 * hue, _HUE_ENDS) % len(_HUE_ENDS)
    colours[(colours <= KEY_COLOURS.index("orange")) & (value < 0.6)] = KEY_COLOURS.index("brown")
    colours[saturation < 0.2] = KEY_COLOURS.index("grey")
    colours[(saturation < 0.2) & (value > 0.8)] = KEY_COLOURS.index("white")
    colours[value < 0.2] = KEY_COLOURS.index("black")
    return aggregate(np.eye(len(KEY_COLOURS), dtype=np.float32)[colours], 4).reshape(16, -1)


def rgb_histogram(pixels: np.ndarray) -> np.ndarray:
    """uint8 (H, W, 3) to (4096,), summing to one."""
    steps = pixels.reshape(-1, 3).T // (256 // _RGB_STEPS)
    bins = np.ravel_multi_index(tuple(steps), (_RGB_STEPS,) * 3)
    return (np.bincount(bins, minlength=_RGB_STEPS**3) / len(bins)).astype(np.float32)


def texture_signature(moments: np.ndarray) -> np.ndarray:
    """Block moments (H, W, 66) to the whole photo's Gabor means and deviations (60,)."""
    return statistics(moments.mean(axis=(0, 1)))[COLOUR_FEATURES:]


def colour_and_texture(
    examples: np.ndarray, colours: np.ndarray, textures: np.ndarray
) -> np.ndarray:
    """CTO, (N,): histograms (N, 4096) and signatures (N, 60) half and half, for some rows."""
    textures = textures / (textures.std(axis=0) + 1e-9)

    def nearness(distances: np.ndarray) -> np.ndarray:
        return 1 - distances / (distances.max() + 1e-9)

    def to(row: int) -> np.ndarray:
        present = colours[row] > 0
        shared = np.minimum(colours[:, present], colours[row, present]).sum(axis=1)
        return nearness(1 - shared) + nearness(np.abs(textures - textures[row]).sum(axis=1))

    return np.max([to(row) for row in examples], axis=0) / 2
