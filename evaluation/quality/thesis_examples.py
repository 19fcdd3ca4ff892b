"""Query by multiple examples (thesis 7.5): its indexes, matching functions and classifiers."""

from functools import cache
from pathlib import Path

import numpy as np

from evaluation import corpus, indexed
from evaluation.baselines import colours
from evaluation.baselines.classifiers import CATEGORIES, ssc_index
from evaluation.blending import Candidates, ScoringHalf, blend_table
from evaluation.comparison import Rankings, by_similarity, compare, mean_precision
from evaluation.judgements import Draw
from evaluation.metrics import Table
from evaluation.training.categories import labelled_photos
from indexing.extractors.indexer import EXTRACTORS
from indexing.learning.discovery import BACKGROUND, Discovery, discover
from retrieval.scoring import event_model
from retrieval.scoring.measures import (
    CENTRE_FOCUS,
    GRID_4X4,
    MEASURES,
    integrated,
    similarity,
    ssr_index,
)

EXAMPLES = 3


def run(shared: Path, models: Path) -> list[Table]:
    photos = ScoringHalf(shared, models, "everyday")
    draws = photos.draws(EXAMPLES)
    baselines = {"Tessera": _default(photos, draws), "CTO": _colour_and_texture(photos, draws)}
    note = f"{len(photos.paths)} photos. Tessera uses siglip2 in both tables; CTO needs no index."
    return [
        *(
            compare(f"Three examples on {x}", draws, baselines | _indexes(photos, draws, x), note)
            for x in EXTRACTORS
        ),
        _matching_functions(photos, draws),
        blend_table("Adding the thesis's indexes to examples", photos, EXAMPLES, _candidates),
    ]


def _default(photos: ScoringHalf, draws: list[Draw]) -> Rankings:
    embeddings = photos.embeddings
    return [
        event_model.learn(photos.background, None, embeddings[d.examples], embeddings[:0]).evidence(
            embeddings
        )
        for d in draws
    ]


def _colour_and_texture(photos: ScoringHalf, draws: list[Draw]) -> Rankings:
    histograms = np.stack([colours.rgb_histogram(corpus.model_input(p)) for p in photos.paths])
    textures = np.stack(
        [colours.texture_signature(indexed.moments(photos.models, p)) for p in photos.paths]
    )
    return [colours.colour_and_texture(draw.examples, histograms, textures) for draw in draws]


def _indexes(photos: ScoringHalf, draws: list[Draw], extractor: str) -> dict[str, Rankings]:
    rows, found = photos.rows(extractor), _discovery(photos.shared, photos.models, extractor)
    ssr, ssc = ssr_index(rows.grid), ssc_index(rows.grid, extractor)
    dsr, lcp = (GRID_4X4.index(of(rows.cell_features)) for of in (found.dsr_maps, found.lcp_maps))
    single = {"SSR": ssr, "SSC": ssc, "DSR": dsr, "LCP": lcp}
    return {name: by_similarity(draws, index) for name, index in single.items()} | {
        "Dsgn": [integrated(draw.examples, ssr, ssc) for draw in draws],
        "Dscv": [integrated(draw.examples, dsr, lcp) for draw in draws],
    }


@cache
def _discovery(shared: Path, models: Path, extractor: str) -> Discovery:
    paths, classes = labelled_photos(shared, models)
    cells = indexed.rows(shared, models, extractor, paths).cell_features
    return discover(cells, np.where(classes < len(CATEGORIES), classes, BACKGROUND))


def _matching_functions(photos: ScoringHalf, draws: list[Draw]) -> Table:
    templates = {"4 × 4": GRID_4X4, "centre focus": CENTRE_FOCUS}
    indexes = {
        f"{extractor}, {name}": (ssr_index(photos.rows(extractor).grid, template), template.weights)
        for extractor in EXTRACTORS
        for name, template in templates.items()
    }
    rows: list[tuple] = []
    for name, measure in MEASURES.items():
        rankings = (
            [similarity(index[draw.examples], index, measure, weights) for draw in draws]
            for index, weights in indexes.values()
        )
        rows.append((name, *(mean_precision(draws, each) for each in rankings)))
    note = "mAP of three examples, on SSR indexes."
    return Table("Matching functions", ("Function", *indexes), rows, note)


def _candidates(photos: ScoringHalf, draws: list[Draw]) -> Candidates:
    return {"Tessera": _default(photos, draws)}, _indexes(photos, draws, "siglip2")
