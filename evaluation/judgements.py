"""Which photos count as relevant to a word or an event, and the seeded draws of examples."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from evaluation import corpus
from evaluation.metrics import average_precision

DRAWS = 10
SIDES = {
    "left": (0.0, 0.0, 0.5, 1.0),
    "right": (0.5, 0.0, 1.0, 1.0),
    "top": (0.0, 0.0, 1.0, 0.5),
    "bottom": (0.0, 0.5, 1.0, 1.0),
}
LEAST_SHARE = 0.02


@dataclass(frozen=True)
class Draw:
    """One event with its examples. Rows count within the half that the draw was made from."""

    name: str
    examples: np.ndarray
    """(n,) row numbers."""
    relevant: np.ndarray
    """(N,) bool: at least two captions match."""
    judged: np.ndarray
    """(N,) bool: neither an example nor a photo that exactly one caption matches."""

    def average_precision(self, scores: np.ndarray) -> float:
        return average_precision(scores[self.judged], self.relevant[self.judged])


def scoring_half(shared: Path, name: str = "everyday") -> np.ndarray:
    """(N,) bool over a whole set: the photos that nothing was trained or tuned on."""
    return ~corpus.training_mask(shared, name)


def mentions(shared: Path, half: np.ndarray, patterns: Mapping[str, str]) -> dict[str, np.ndarray]:
    """For each pattern, how many captions of each photo in `half` match it."""
    captions = np.strings.lower(corpus.captions(shared))[half].tolist()
    searches = {name: re.compile(pattern).search for name, pattern in patterns.items()}
    return {
        name: np.array([sum(bool(search(caption)) for caption in five) for five in captions])
        for name, search in searches.items()
    }


def event_draws(shared: Path, half: np.ndarray, examples: int) -> list[Draw]:
    """Ten draws for each event. Draws of different sizes share their first examples."""
    patterns = corpus.queries(shared)["events"]["patterns"]
    counts = mentions(shared, half, patterns)
    return [draw for name in patterns for draw in _draws(name, counts[name], examples)]


def mean_average_precision(draws: list[Draw], score: Callable[[Draw], np.ndarray]) -> float:
    """`score` ranks every photo of the half, as an array (N,)."""
    return float(np.mean([draw.average_precision(score(draw)) for draw in draws]))


def _draws(name: str, counts: np.ndarray, size: int) -> Iterator[Draw]:
    for seed in range(DRAWS):
        examples = np.random.default_rng(seed).permutation(np.flatnonzero(counts >= 2))[:size]
        judged = counts != 1
        judged[examples] = False
        yield Draw(name, examples, counts >= 2, judged)


def halves_covered(shared: Path, half: np.ndarray) -> dict[tuple[str, str], np.ndarray]:
    """For each category of `objects` and each of SIDES, the share (N,) that its polygons cover."""
    photos = list(compress(corpus.object_masks(shared, side=448), half))
    categories = sorted({category for masks in photos for category in masks})

    def share(mask: np.ndarray | None, side: str) -> float:
        left, top, right, bottom = (round(448 * edge) for edge in SIDES[side])
        return 0.0 if mask is None else float(mask[top:bottom, left:right].mean())

    return {
        (category, side): np.array([share(masks.get(category), side) for masks in photos])
        for category in categories
        for side in SIDES
    }
