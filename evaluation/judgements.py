"""Which photos of `everyday` count as relevant, and the seeded draws of examples from them."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from evaluation import corpus
from evaluation.metrics import average_precision

DRAWS = 10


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
