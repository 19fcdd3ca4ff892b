"""Telling an edited picture from a different one that has taken its file's name.

SciPy is loaded only when a file has been overwritten, as it would slow every process's start.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PIL import Image

_COARSE_SIDE, _FINE_SIDE = 96, 256
_MOST_ELONGATED = 8
_SCALES = np.geomspace(1, 0.4, 48)
_FINER_SCALES = np.linspace(0.985, 1.015, 13)
# The least correlation of two pictures' edges, in the whole and in one patch.
_ALIKE, _PATCH_ALIKE = 0.75, 0.75
_PATCH_SIDE = 16
# The mean square of edges below which a patch is blank.
_BLANK = 0.15
_MOST_PATCHES_CHANGED = 0.03


class _Fit(NamedTuple):
    """The edges of a part, and those of the whole where the part fits best."""

    agreement: float
    scale: float
    part: np.ndarray
    beneath: np.ndarray


def is_retouched(old: Image.Image, new: Image.Image, same_moment: bool) -> bool:
    """Whether `new` is `old` resized, turned, mirrored, cropped or given other tones.

    Two pages of print agree in their broad shapes. So their details must agree too, unless both
    files say that they were taken at the `same_moment`.
    """
    old, new = old.convert("L"), new.convert("L")
    tries = [(new, _SCALES), *((new.transpose(turn), _SCALES[:1]) for turn in Image.Transpose)]
    for turned, scales in tries:
        fit = _best_fit(old, turned, _COARSE_SIDE, scales)
        if fit is None or fit.agreement < _ALIKE:
            continue
        if same_moment:
            return True
        # Enlarging a small picture would add no detail, only the noise of its compression.
        side = min(_FINE_SIDE, *old.size, *new.size)
        fit = _best_fit(old, turned, side, np.minimum(fit.scale * _FINER_SCALES, 1))
        if fit and _share_changed(fit) <= _MOST_PATCHES_CHANGED:
            return True
    return False


def _best_fit(
    whole: Image.Image, part: Image.Image, side: int, scales: Iterable[float]
) -> _Fit | None:
    """At a scale of 1 the part is as large as fits. None if it is a mere sliver of the whole."""
    zoom = min(side / min(whole.size), _MOST_ELONGATED * side / max(whole.size))
    width, height = (max(round(length * zoom), 1) for length in whole.size)
    edges = _edges(whole, (width, height))
    largest = min(width / part.width, height / part.height)
    sizes = {(round(part.width * largest * s), round(part.height * largest * s)): s for s in scales}
    fits = (_lay(edges, _edges(part, size), s) for size, s in sizes.items() if min(size) > side / 4)
    return max(fits, key=lambda fit: fit.agreement, default=None)


def _edges(image: Image.Image, size: tuple[int, int]) -> np.ndarray:
    from scipy.ndimage import gaussian_filter

    grey = np.asarray(image.resize(size, Image.Resampling.LANCZOS), np.float64)
    edges = gaussian_filter(grey, 0.7) - gaussian_filter(grey, 1.5)
    # Else one strong outline, such as a page's, would outweigh all that is written on it.
    return np.tanh(edges / (edges.std() + 0.1))


def _lay(whole: np.ndarray, part: np.ndarray, scale: float) -> _Fit:
    """By normalised cross-correlation."""
    from scipy.signal import correlate

    energies = correlate(whole**2, np.ones_like(part), "valid") * np.sum(part**2)
    agreement = correlate(whole, part, "valid") / np.sqrt(np.maximum(energies, 1))
    top, left = np.unravel_index(agreement.argmax(), agreement.shape)
    beneath = whole[top : top + part.shape[0], left : left + part.shape[1]]
    return _Fit(float(agreement.max()), scale, part, beneath)


def _share_changed(fit: _Fit) -> float:
    """Of the patches that are not blank."""
    rows, columns = (length // _PATCH_SIDE for length in fit.part.shape)

    def means(values: np.ndarray) -> np.ndarray:
        whole_patches = values[: rows * _PATCH_SIDE, : columns * _PATCH_SIDE]
        return whole_patches.reshape(rows, _PATCH_SIDE, columns, _PATCH_SIDE).mean((1, 3))

    new, old = means(fit.part**2), means(fit.beneath**2)
    marked = np.maximum(new, old) > _BLANK
    changed = means(fit.part * fit.beneath) <= _PATCH_ALIKE * np.sqrt(new * old)
    return float(changed[marked].mean()) if marked.any() else 1.0
