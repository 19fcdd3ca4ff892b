"""Events from ten examples, by the published models on both extractors and by the default."""

from pathlib import Path

import numpy as np

from evaluation import comparison, corpus
from evaluation.baselines.colours import hsv_index
from evaluation.blending import Candidates, ScoringHalf, blend_table
from evaluation.comparison import Rankings, by_colour, by_published_models, compare, mean_precision
from evaluation.judgements import Draw
from evaluation.metrics import Table
from evaluation.quality.events import MEANINGLESS, taught
from indexing.extractors.indexer import EXTRACTORS

EXAMPLES = 10


def run(shared: Path, models: Path) -> list[Table]:
    photos = ScoringHalf(shared, models, "everyday")
    draws = photos.draws(EXAMPLES)
    defaults = _defaults(photos, draws)
    colours = by_colour(draws, np.stack([hsv_index(corpus.model_input(p)) for p in photos.paths]))
    published = {x: colours | by_published_models(draws, photos.rows(x).grid) for x in EXTRACTORS}
    note = f"{len(photos.paths)} photos. Tessera uses siglip2 in both tables; HSV needs no index."
    return [
        *(compare(f"Events on {x}", draws, defaults | published[x], note) for x in EXTRACTORS),
        _ratios(draws, defaults, published["classic"]),
        blend_table("Adding the published models to events", photos, EXAMPLES, _candidates),
    ]


def _defaults(photos: ScoringHalf, draws: list[Draw]) -> dict[str, Rankings]:
    def evidence(name: str, draw: Draw) -> np.ndarray:
        return taught(photos, name, draw.examples).evidence(photos.embeddings)

    return {
        "Tessera": [evidence(draw.name, draw) for draw in draws],
        "Tessera, meaningless name": [evidence(MEANINGLESS, draw) for draw in draws],
    }


def _ratios(
    draws: list[Draw], defaults: dict[str, Rankings], published: dict[str, Rankings]
) -> Table:
    best, rival = max((mean_precision(draws, each), name) for name, each in published.items())
    rows = [(name, mean_precision(draws, each) / best) for name, each in defaults.items()]
    note = f"The best is {rival}. Target: 2×."
    return Table(
        "Events against the published models", ("Default", "× the best on classic"), rows, note
    )


def _candidates(photos: ScoringHalf, draws: list[Draw]) -> Candidates:
    published = by_published_models(draws, photos.rows("siglip2").grid)
    names = comparison.EBR, comparison.SOFT_EBR, comparison.VER
    return _defaults(photos, draws), {name: published[name] for name in names}
