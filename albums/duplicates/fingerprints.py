"""Fingerprints that survive resizing and recompression, and finding the photos that share one."""

from functools import cache
from itertools import combinations

import numpy as np
from PIL import Image

SIDE = 64
COARSE_BYTES = 8
FINGERPRINT_BYTES = COARSE_BYTES + 32
# Of 64 and of 256 bits. Six differing bits leave at least two of the eight bytes equal.
# Shrunk copies differ in up to 18 of the 256, and two receipts of one shop in as few as 44.
COPY_COARSE_BITS, COPY_FINE_BITS = 6, 32
BURST_COARSE_BITS, BURST_SECONDS = 18, 10
NEIGHBOURS = 64


@cache
def _cosines() -> np.ndarray:
    return np.cos(np.pi / SIDE * np.outer(np.arange(16), np.arange(SIDE) + 0.5))


def fingerprint(image: Image.Image) -> bytes:
    """Which of the lowest 8×8, and then 16×16, cosine coefficients lie above their median."""
    grey = np.asarray(image.convert("L").resize((SIDE, SIDE), Image.Resampling.BILINEAR))
    spectrum = _cosines() @ grey @ _cosines().T
    return b"".join(np.packbits(b > np.median(b)).tobytes() for b in (spectrum[:8, :8], spectrum))


def clarity(image: Image.Image) -> float:
    """Sharpness times contrast, in 0..1, of a thumbnail.

    Sharpness compares the strongest steps between neighbouring pixels with those three pixels
    apart. That does not depend on how much of the picture is smooth, as a sky or a blurred
    background is.
    """
    grey = np.asarray(image.convert("L"), np.int16)
    if min(grey.shape) < 8:
        return 0.0

    def strongest_steps(lines: np.ndarray, apart: int) -> float:
        steps = np.abs(lines[:, apart:] - lines[:, :-apart]).astype(np.int32)
        return float(np.mean(steps * steps * steps) ** (1 / 3))

    # A shaken camera blurs in one direction, so the worse one counts.
    ratio = min(
        strongest_steps(lines, 1) / (strongest_steps(lines, 3) + 1)
        for lines in (grey[::4], grey.T[::4])
    )
    sharpness = np.clip((ratio - 0.3) / 0.45, 0.01, 1)
    return float(sharpness * np.sqrt(min(grey[::4, ::4].std() / 60, 1)))


def alike_groups(prints: np.ndarray, seconds: np.ndarray) -> list[np.ndarray]:
    """Sets of copies and bursts among N photos in order of time, each as ascending positions.

    `prints` is (N, FINGERPRINT_BYTES) uint8, and `seconds` (N,), NaN where a photo has no date.
    The cost is that of 28 sorts, each followed by at most NEIGHBOURS comparisons a photo.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    words = np.ascontiguousarray(prints).view(np.uint64)
    coarse, count = words[:, 0].copy(), len(prints)
    steady = np.bitwise_count(coarse[1:] ^ coarse[:-1]) <= BURST_COARSE_BITS
    bursts = np.flatnonzero(steady & (np.abs(np.diff(seconds)) <= BURST_SECONDS))
    pairs = [np.stack([bursts, bursts + 1])]
    by_print = np.argsort(coarse)
    for first, second in combinations(prints[by_print, :COARSE_BYTES].T.astype(np.uint16), 2):
        keys = first << 8 | second
        order = np.argsort(keys, kind="stable")
        pairs += _copies_among_equal_keys(words, coarse, by_print[order], keys[order])
    a, b = np.concatenate(pairs, axis=1)
    links = coo_array((np.ones(len(a), bool), (a, b)), shape=(count, count))
    labels = connected_components(links, directed=False)[1]
    members = np.flatnonzero(np.bincount(labels)[labels] > 1)
    members = members[np.argsort(labels[members], kind="stable")]
    groups = np.split(members, np.flatnonzero(np.diff(labels[members])) + 1)
    return sorted((group for group in groups if len(group)), key=lambda group: group[0])


def _copies_among_equal_keys(
    words: np.ndarray, coarse: np.ndarray, photos: np.ndarray, keys: np.ndarray
) -> list[np.ndarray]:
    pairs, at = [], np.arange(len(keys))
    for step in range(1, NEIGHBOURS + 1):
        at = at[at + step < len(keys)]
        at = at[keys[at] == keys[at + step]]
        a, b = photos[at], photos[at + step]
        close = np.flatnonzero(np.bitwise_count(coarse[a] ^ coarse[b]) <= COPY_COARSE_BITS)
        fine = np.bitwise_count(words[a[close], 1:] ^ words[b[close], 1:]).sum(axis=1)
        close = close[fine <= COPY_FINE_BITS]
        pairs.append(np.stack([a[close], b[close]]))
        # An equal photo further on makes the remaining comparisons in this one's stead.
        at = np.delete(at, close[(words[a[close]] == words[b[close]]).all(axis=1)])
        if not len(at):
            break
    return pairs
