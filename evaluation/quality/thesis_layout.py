"""Spatial icons (thesis 7.4), window sizes (3.5) and "same layout", on half of `regions`."""

from itertools import compress
from pathlib import Path

import numpy as np

from evaluation import corpus, indexed
from evaluation.comparison import compare, mean_precision
from evaluation.judgements import Draw, scoring_half
from evaluation.metrics import Table, precision_and_recall
from evaluation.quality.layout import RELEVANT, Judge, fixed_queries, scorer, sentence
from evaluation.training import network, svms
from evaluation.training.examples import REGION_CLASSES, load_examples, region_labels
from indexing.extractors import classic, tokens
from indexing.extractors.aggregation import aggregate, make_grid
from indexing.extractors.detectors import hybrid_softmax, quadratic_scores
from indexing.extractors.indexer import index_version
from indexing.extractors.reconciliation import window_means
from indexing.extractors.weights import Weights
from indexing.row import GRID
from retrieval.scoring.measures import MEASURES, similarity, ssr_index
from retrieval.scoring.same_layout import layout_similarity

SAME_LAYOUT = 0.6


def run(shared: Path, models: Path) -> list[Table]:
    half = scoring_half(shared, "regions")
    scenes = list(compress(corpus.photo_paths(shared, "regions"), half))
    weights = _trained_without(scenes, shared, models, "siglip2")
    outputs = (indexed.tower_output(shared, models, path) for path in scenes)
    grids = {"siglip2": np.stack([tokens.make_row(output, weights).grid for output in outputs])}
    weights = _trained_without(scenes, shared, models, "classic")
    moments = [indexed.moments(models, path) for path in scenes]
    grids["classic"] = np.stack([classic.make_row(photo, weights).grid for photo in moments])
    one_scale = {
        f"classic, only windows of {steps * classic.STEP} pixels": np.stack(
            [_one_scale(photo, steps, weights) for photo in moments]
        )
        for steps in classic.WINDOW_STEPS[::2]
    }
    return [_icons(shared, models, half, grids | one_scale), *_same_layout(scenes, grids)]


def _trained_without(scenes: list[Path], shared: Path, models: Path, extractor: str) -> Weights:
    """The shipped detectors have seen every scene. These are kept until those change."""
    saved = (
        models / "evaluation" / index_version(extractor) / f"without-{corpus.listing(scenes)}.npz"
    )
    if not saved.exists():
        examples = [e for e in load_examples(shared, models) if e.path not in scenes]
        weights: dict = (svms.fit if extractor == "classic" else network.fit)(examples)
        saved.parent.mkdir(parents=True, exist_ok=True)
        np.savez(saved, **weights)
    with np.load(saved) as arrays:
        return dict(arrays)


def _one_scale(moments: np.ndarray, steps: int, weights: Weights) -> np.ndarray:
    vectors = classic.kernel_vectors(window_means(moments, steps), weights)
    shares = hybrid_softmax(quadratic_scores(vectors, weights["forms"]))
    # A window speaks for its centre, and the nearest one for the margin that has no centres.
    margin = (steps - min(classic.WINDOW_STEPS)) // 2
    shares = np.pad(shares, ((margin, margin), (margin, margin), (0, 0)), mode="edge")
    return make_grid(aggregate(shares), classic.embed(moments, weights), weights)


def _icons(shared: Path, models: Path, half: np.ndarray, grids: dict[str, np.ndarray]) -> Table:
    judge = Judge(shared)
    judged = [(query, judge.truth(query)[half] >= RELEVANT) for query in fixed_queries(shared)]
    queries = [query for query, relevant in judged if relevant.any()]
    draws = [Draw("", np.arange(0), r, np.ones_like(r)) for _, r in judged if r.any()]
    methods = {name: list(map(scorer(list(each)), queries)) for name, each in grids.items()}
    texts = corpus.CachedText(models).encode([sentence(query) for query in queries])
    embeddings = corpus.encoded(shared, models, "regions").embedding[half]
    methods["the layout typed as a sentence"] = list(texts @ embeddings.T)
    note = f"{len(queries)} queries on {half.sum()} scenes, by detectors trained without them."
    return compare("Spatial icons, and one scale against reconciled scales", draws, methods, note)


def _same_layout(scenes: list[Path], grids: dict[str, np.ndarray]) -> list[Table]:
    draws = _layout_draws(scenes)
    scores, cutoffs = {}, []
    for extractor, each in grids.items():
        planes = each.reshape(len(each), -1, GRID * GRID).transpose(1, 2, 0)
        truths = [layout_similarity(planes, each[draw.examples], extractor) for draw in draws]
        index = ssr_index(each)
        methods = {"Tessera": truths} | {
            f"{name}, 4 × 4": [similarity(index[draw.examples], index, measure) for draw in draws]
            for name, measure in MEASURES.items()
        }
        scores[extractor] = [mean_precision(draws, rankings) for rankings in methods.values()]
        shown = np.hstack([t[d.judged] >= 0.5 for t, d in zip(truths, draws, strict=True)])
        relevant = np.hstack([draw.relevant[draw.judged] for draw in draws])
        cutoffs.append((extractor, *precision_and_recall(shown, relevant)))
    note = (
        f"mAP of {len(draws)} single examples. Two scenes have the same layout if their label maps "
        f"share {SAME_LAYOUT:.0%} of each block of a 4 × 4 grid, on average."
    )
    rows = list(zip(methods, *scores.values(), strict=True))
    return [
        Table("Same layout", ("Measure", *scores), rows, note),
        Table("Same layout, at the cutoff", ("Extractor", "Precision", "Recall"), cutoffs),
    ]


def _layout_draws(scenes: list[Path]) -> list[Draw]:
    labels = np.arange(len(REGION_CLASSES))
    blocks = np.stack([aggregate(region_labels(p)[..., np.newaxis] == labels, 4) for p in scenes])
    blocks = blocks.reshape(len(scenes), -1, len(labels))
    blocks /= blocks.sum(axis=-1, keepdims=True).clip(1e-6)
    rows = np.arange(len(scenes))
    draws = [
        Draw("", rows[[row]], similarity(blocks[[row]], blocks) >= SAME_LAYOUT, rows != row)
        for row in rows
    ]
    return [draw for draw in draws if draw.relevant[draw.judged].any()]
