"""Methods side by side on the same draws, with the figures and curves that the thesis reports."""

from collections.abc import Mapping, Sequence

import numpy as np

from evaluation.baselines.classifiers import IndexClassifier, winner_takes_all
from evaluation.baselines.visual_events import VisualEvents
from evaluation.judgements import DRAWS, Draw
from evaluation.metrics import precision_at
from evaluation.report import PlottedTable, precision_curve
from retrieval.scoring.measures import similarity, ssr_index

Rankings = Sequence[np.ndarray]
"""One method's scores (N,) for each draw."""

EBR, SOFT_EBR, VER = "EBR", "EBR without winner-takes-all", "VER"


def mean_precision(draws: Sequence[Draw], rankings: Rankings) -> float:
    return float(np.mean([d.average_precision(r) for d, r in zip(draws, rankings, strict=True)]))


def compare(
    title: str, draws: Sequence[Draw], methods: Mapping[str, Rankings], note: str = ""
) -> PlottedTable:
    rows: list[tuple] = []
    curves = {}
    for name, rankings in methods.items():
        judged = [(r[d.judged], d.relevant[d.judged]) for d, r in zip(draws, rankings, strict=True)]
        tops = [float(np.mean([precision_at(n, *pair) for pair in judged])) for n in (20, 30)]
        rows.append((name, mean_precision(draws, rankings), *tops))
        curves[name] = np.mean([precision_curve(*pair) for pair in judged], axis=0)
    columns = ("Method", "mAP", "Precision at 20", "Precision at 30")
    return PlottedTable(title, columns, rows, note, curves)


def by_similarity(draws: Sequence[Draw], indexes: np.ndarray) -> Rankings:
    return [similarity(indexes[draw.examples], indexes) for draw in draws]


def by_colour(draws: Sequence[Draw], hsv: np.ndarray) -> dict[str, Rankings]:
    """From the photos' `hsv_index` (N, 16, 11)."""
    return {
        "HSV, global": by_similarity(draws, hsv.mean(axis=1, keepdims=True)),
        "HSV, grid": by_similarity(draws, hsv),
    }


def by_published_models(draws: Sequence[Draw], grids: np.ndarray) -> dict[str, Rankings]:
    """The draws come event by event, DRAWS of each. In EBR, those of one seed compete."""
    indexes, visual = ssr_index(grids), VisualEvents(grids)
    contests = [_memberships(draws[seed::DRAWS], indexes) for seed in range(DRAWS)]

    def each_draw(results: list[np.ndarray]) -> Rankings:
        return [results[n % DRAWS][:, n // DRAWS] for n in range(len(draws))]

    return {
        EBR: each_draw([winner_takes_all(contest) for contest in contests]),
        SOFT_EBR: each_draw(contests),
        VER: [visual.relevance(draw.examples) for draw in draws],
        "VER's graphs alone": [visual.graph_match(draw.examples) for draw in draws],
    }


def _memberships(rivals: Sequence[Draw], indexes: np.ndarray) -> np.ndarray:
    labelled = np.unique(np.hstack([draw.examples for draw in rivals]))
    members = np.transpose([np.isin(labelled, draw.examples) for draw in rivals])
    return IndexClassifier.fit(indexes[labelled], members).memberships(indexes)
