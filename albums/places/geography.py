"""Distances on the globe, positions on a web map, and place names as people type them."""

import numpy as np
from numpy.typing import ArrayLike

from common.text import fold

KM_PER_DEGREE = 111.195
TILE_PIXELS = 256
MERCATOR_LIMIT = 85.05

# Letters whose stroke or ligature Unicode does not take for an accent, and punctuation.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"-": " "}
    | dict.fromkeys("'‘’ʻʼ.", "")
)


def fold_place(name: str) -> str:
    return " ".join(fold(name).translate(_PLAIN).split())


def place_parts(text: str) -> list[str]:
    """ "Łódź, Poland" as ["lodz", "poland"]."""
    return [folded for part in text.split(",") if (folded := fold_place(part))]


def distance_km(lat: ArrayLike, lon: ArrayLike, to_lat: ArrayLike, to_lon: ArrayLike) -> np.ndarray:
    """The haversine distance between points in degrees, which broadcast."""
    a, b, turn = np.radians(lat), np.radians(to_lat), np.radians(np.subtract(to_lon, lon))
    chord = np.sin((b - a) / 2) ** 2 + np.cos(a) * np.cos(b) * np.sin(turn / 2) ** 2
    return 2 * KM_PER_DEGREE * np.degrees(np.arcsin(np.sqrt(chord.clip(0, 1))))


def within(bounds: list[float], lat: np.ndarray, lon: np.ndarray) -> np.ndarray:
    """Bounds that cross the date line have their west edge east of their east edge."""
    west, south, east, north = bounds
    after, before = lon >= west, lon <= east
    return (after & before if west <= east else after | before) & (lat >= south) & (lat <= north)


def map_pixels(points: ArrayLike, zoom: int) -> np.ndarray:
    """(N, 2) latitudes and longitudes as (N, 2) Web Mercator pixels, x first."""
    lat, lon = np.reshape(points, (-1, 2)).T
    y = np.arcsinh(np.tan(np.radians(lat.clip(-MERCATOR_LIMIT, MERCATOR_LIMIT))))
    return np.stack([np.radians(lon), y], axis=1) * TILE_PIXELS * 2**zoom / (2 * np.pi)


def leaders(pixels: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """(N,): for each of (N, 2) markers of one size, the earlier one that covers it, or itself."""
    leader = np.full(len(pixels), -1)
    for index, position in enumerate(pixels):
        if leader[index] < 0:
            leader[(leader < 0) & (np.abs(pixels - position) < size).all(axis=1)] = index
    return leader
