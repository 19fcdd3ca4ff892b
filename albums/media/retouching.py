"""Telling an edited picture from a different one that has taken its file's name.

SciPy is loaded only when a file has been overwritten, as it would slow every process's start.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PIL import Image

_COARSE_SIDE, _FINE_SIDE = 96, 320
_MOST_ELONGATED = 8
_SCALES = np.geomspace(1, 0.4, 48)
# The least correlation of two pictures' edges, in the whole and in one patch.
_ALIKE, _PATCH_ALIKE = 0.75, 0.6
_PATCH_SIDE = 12
# Compression and resizing make edges this strong: a root mean square, over the range of tones.
_NOISE = 2 / 255
_ALIGNING_STEPS = 8


class _Fit(NamedTuple):
    """Where a part lies in the whole. `corner` and `extent` are (y, x), in shares of the whole."""

    agreement: float
    corner: np.ndarray
    extent: np.ndarray


def is_retouched(old: Image.Image, new: Image.Image, same_moment: bool) -> bool:
    """Whether `new` is `old` resized, turned, mirrored, cropped or given other tones.

    Two copies of a form agree in all but a few words. So every patch must agree too, unless both
    files say that they were taken at the `same_moment`.
    """
    old, new = old.convert("L"), new.convert("L")
    tries = [(new, _SCALES), *((new.transpose(turn), _SCALES[:1]) for turn in Image.Transpose)]
    for turned, scales in tries:
        fit = _best_fit(old, turned, scales)
        if fit is None or fit.agreement < _ALIKE:
            continue
        if same_moment or not _differ_somewhere(*_aligned(old, turned, fit)):
            return True
    return False


def _best_fit(whole: Image.Image, part: Image.Image, scales: Iterable[float]) -> _Fit | None:
    """At a scale of 1 the part is as large as fits. None if it is a mere sliver of the whole."""
    zoom = _zoom(whole, _COARSE_SIDE)
    width, height = (max(round(length * zoom), 1) for length in whole.size)
    outlines = _outlines(_grey(whole, (width, height)))
    largest = min(width / part.width, height / part.height)
    sizes = {(round(part.width * largest * s), round(part.height * largest * s)) for s in scales}
    usable = (size for size in sizes if min(size) > _COARSE_SIDE / 4)
    fits = (_lay(outlines, _outlines(_grey(part, size))) for size in usable)
    return max(fits, key=lambda fit: fit.agreement, default=None)


def _zoom(image: Image.Image, side: int) -> float:
    return min(side / min(image.size), _MOST_ELONGATED * side / max(image.size))


def _grey(image: Image.Image, size: Iterable[float]) -> np.ndarray:
    width, height = (max(round(length), 1) for length in size)
    return np.asarray(image.resize((width, height), Image.Resampling.LANCZOS), np.float64)


def _edges(grey: np.ndarray, breadth: float = 1) -> np.ndarray:
    from scipy.ndimage import gaussian_filter

    return gaussian_filter(grey, 0.7 * breadth) - gaussian_filter(grey, 1.5 * breadth)


def _outlines(grey: np.ndarray, breadth: float = 1) -> np.ndarray:
    edges = _edges(grey, breadth)
    # Else one strong outline, such as a page's, would outweigh all that is written on it.
    return np.tanh(edges / (edges.std() + 0.1))


def _lay(whole: np.ndarray, part: np.ndarray) -> _Fit:
    """By normalised cross-correlation."""
    from scipy.signal import correlate

    energies = correlate(whole**2, np.ones_like(part), "valid") * np.sum(part**2)
    agreement = correlate(whole, part, "valid") / np.sqrt(np.maximum(energies, 1))
    corner = np.unravel_index(agreement.argmax(), agreement.shape)
    shares = np.array([corner, part.shape]) / whole.shape
    return _Fit(float(agreement.max()), *shares)


def _aligned(whole: Image.Image, part: Image.Image, fit: _Fit) -> tuple[np.ndarray, np.ndarray]:
    """What lies beneath the part, to a fraction of a pixel, and the part. Both are grey levels."""
    from scipy.ndimage import affine_transform
    from scipy.optimize import least_squares

    # Enlarging either picture would add no detail, only the noise of its compression.
    zoom = min(1, _zoom(whole, _FINE_SIDE), part.height / (whole.height * fit.extent[0]))
    below = _grey(whole, np.multiply(whole.size, zoom))
    above = _grey(part, (fit.extent * below.shape)[::-1])
    wanted = _outlines(above, breadth=2)

    def beneath(box: np.ndarray, order: int) -> np.ndarray:
        steps = box[2:] / above.shape
        first = box[:2] + (steps - 1) / 2
        return affine_transform(below, steps, first, above.shape, order=order, mode="nearest")

    def misfit(box: np.ndarray) -> np.ndarray:
        return (_outlines(beneath(box, order=1), breadth=2) - wanted)[::2, ::2].ravel()

    start = np.concatenate([fit.corner * below.shape, above.shape])
    best = least_squares(misfit, start, xtol=1e-4, max_nfev=_ALIGNING_STEPS)
    return beneath(best.x, order=3), above


def _toned_like(grey: np.ndarray, model: np.ndarray) -> np.ndarray:
    """By matching histograms, so that highlights which an edit burnt out are blank in both."""
    _, level, counts = np.unique(grey, return_inverse=True, return_counts=True)
    middle_ranks = np.cumsum(counts) - (counts + 1) // 2
    return np.sort(model, axis=None)[middle_ranks][level].reshape(grey.shape)


def _differ_somewhere(old: np.ndarray, new: np.ndarray) -> bool:
    """Whether in any patch one has edges that the other's do not account for."""
    from scipy.ndimage import uniform_filter

    was, now = _edges(_toned_like(old, new)), _edges(new)
    before, after, shared = (uniform_filter(v, _PATCH_SIDE) for v in (was**2, now**2, was * now))
    correlation = np.maximum(shared, 0) / np.sqrt(np.maximum(before * after, 1e-6))
    unexplained = np.maximum(before, after) * (1 - correlation**2)
    return bool(np.any((correlation < _PATCH_ALIKE) & (unexplained > (_NOISE * np.ptp(new)) ** 2)))
