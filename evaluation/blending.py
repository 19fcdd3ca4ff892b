"""Whether a published model adds to a default: weighed on one half, and scored on the other."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import compress
from pathlib import Path

import numpy as np
from scipy.stats import zscore

from evaluation import corpus, indexed
from evaluation.comparison import Rankings, mean_precision
from evaluation.judgements import Draw, event_draws
from evaluation.metrics import Table
from evaluation.stored import StoredHalf
from indexing.row import IndexRow

WEIGHTS = (0.0, 0.1, 0.2, 0.35, 0.5, 1.0)

Candidates = tuple[Mapping[str, Rankings], Mapping[str, Rankings]]
"""The defaults, and what might be added to them."""


class ScoringHalf(StoredHalf):
    """Half of a set, with its files and both extractors' rows."""

    @cached_property
    def paths(self) -> list[Path]:
        return list(compress(corpus.photo_paths(self.shared, self.name), self.half))

    def rows(self, extractor: str) -> IndexRow:
        return indexed.rows(self.shared, self.models, extractor, self.paths)

    def draws(self, examples: int) -> list[Draw]:
        return event_draws(self.shared, self.half, examples)


class TuningHalf(ScoringHalf):
    @cached_property
    def half(self) -> np.ndarray:
        return corpus.training_mask(self.shared, self.name)


Rank = Callable[[ScoringHalf, list[Draw]], Candidates]


def blend_table(title: str, photos: ScoringHalf, examples: int, candidates: Rank) -> Table:
    halves = TuningHalf(photos.shared, photos.models, photos.name), photos
    tuning, scoring = (_blends(half, examples, candidates) for half in halves)
    rows = []
    for pair, tuned in tuning.items():
        best, scored = int(np.argmax(tuned)), scoring[pair]
        rows.append((*pair, WEIGHTS[best], tuned[0], tuned[best], scored[0], scored[best]))
    columns = ("Default", "Added", "Weight", "Tuning", "blended", "Scoring", "blended")
    note = (
        "mAP. Scores are standardised and added, with the weight that is best on the tuning half."
    )
    return Table(title, columns, rows, note)


def _blends(
    photos: ScoringHalf, examples: int, candidates: Rank
) -> dict[tuple[str, str], list[float]]:
    draws = photos.draws(examples)
    defaults, extras = candidates(photos, draws)
    return {
        (name, added): [
            mean_precision(draws, zscore(default, axis=1) + weight * zscore(extra, axis=1))
            for weight in WEIGHTS
        ]
        for name, default in defaults.items()
        for added, extra in extras.items()
    }
