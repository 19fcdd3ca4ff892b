"""Bringing HDR and wide-gamut pixels to sRGB where a file names its colours without a profile.

Primaries and transfer functions go by their ITU-T H.273 numbers, as in video and HEIF files.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from PIL import Image, ImageFilter

if TYPE_CHECKING:
    import numpy as np

ADOBE_RGB = -1
"""H.273 has no number for it. Stands for both its primaries and its transfer function."""

_PQ, _HLG = 16, 18
# From linear light in the given primaries to linear sRGB.
_TO_SRGB = {
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    12: ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0983)),
    ADOBE_RGB: ((1.3984, -0.3984, 0), (0, 1, 0), (0, -0.0429, 1.0429)),
}
_BT2020_LUMA = (0.2627, 0.678, 0.0593)
_PAPER_WHITE_NITS = 203
_PEAK_NITS = 1000
_KNEE = 0.5
_GRID = 33


def is_hdr(transfer: int) -> bool:
    return transfer in (_PQ, _HLG)


def needs_mapping(primaries: int, transfer: int) -> bool:
    return primaries in _TO_SRGB or is_hdr(transfer)


def map_to_srgb(image: Image.Image, primaries: int, transfer: int) -> Image.Image:
    return (
        image.filter(_table(primaries, transfer)) if needs_mapping(primaries, transfer) else image
    )


@lru_cache(maxsize=8)
def _table(primaries: int, transfer: int) -> ImageFilter.Color3DLUT:
    import numpy as np

    # Pillow wants red to change fastest.
    signal = np.indices((_GRID,) * 3).reshape(3, -1).T[:, ::-1] / (_GRID - 1)
    light = _linear_light(signal, transfer) @ np.array(_TO_SRGB.get(primaries, np.eye(3))).T
    if is_hdr(transfer):
        light = _roll_off(light)
    # Values out of gamut are left for Pillow to clip after interpolating, which is more exact.
    encoded = np.where(light > 0.0031308, 1.055 * np.abs(light) ** (1 / 2.4) - 0.055, 12.92 * light)
    return ImageFilter.Color3DLUT(_GRID, encoded.clip(-0.1, 1.5).astype(np.float32).ravel())


def _linear_light(signal: "np.ndarray", transfer: int) -> "np.ndarray":
    """(n, 3) signals to display light, where 1 is the white of paper (ITU-R BT.2100, BT.2408)."""
    import numpy as np

    if transfer == _PQ:
        root = signal ** (1 / 78.84375)
        ratio = (root - 0.8359375).clip(0) / (18.8515625 - 18.6875 * root)
        return 10_000 * ratio ** (1 / 0.1593017578125) / _PAPER_WHITE_NITS
    if transfer == _HLG:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        scene = np.where(signal <= 0.5, signal**2 / 3, bright)
        return scene * (scene @ _BT2020_LUMA)[:, None] ** 0.2 * _PEAK_NITS / _PAPER_WHITE_NITS
    if transfer == ADOBE_RGB:
        return signal**2.2
    return np.where(signal > 0.04045, ((signal + 0.055) / 1.055) ** 2.4, signal / 12.92)


def _roll_off(light: "np.ndarray") -> "np.ndarray":
    """Keep shadows and mid-tones, and squeeze all brighter light under white, keeping hue."""
    brightest = light.max(axis=1, keepdims=True).clip(_KNEE)
    excess = brightest - _KNEE
    return light * (_KNEE + excess / (1 + excess / (1 - _KNEE))) / brightest
