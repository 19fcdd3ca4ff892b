"""More like these, against the nearest neighbours of one photo."""

from collections.abc import Callable
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from evaluation import corpus
from evaluation.judgements import LEAST_SHARE, Draw, event_draws, mean_average_precision
from evaluation.metrics import Table
from evaluation.stored import StoredHalf
from retrieval.scoring import phrase_match
from retrieval.scoring.examples import example_truth, region_truth
from retrieval.scoring.layout import cell_weights

_BOXES_PER_CATEGORY = 5


def run(shared: Path, models: Path) -> list[Table]:
    everyday, objects = (StoredHalf(shared, models, name) for name in ("everyday", "objects"))
    return [_whole_photos(everyday), _not_this(everyday), _boxes(objects)]


def like(
    photos: StoredHalf, examples: np.ndarray, rejected: np.ndarray | None = None
) -> np.ndarray:
    embeddings = photos.embeddings
    unwanted = embeddings[:0] if rejected is None else embeddings[rejected]
    return example_truth(embeddings, photos.background, embeddings[examples], unwanted)


def _whole_photos(photos: StoredHalf) -> Table:
    embeddings = photos.embeddings[:]
    centred = embeddings - embeddings.mean(axis=0)
    methods: dict[str, Callable[[Draw], np.ndarray]] = {
        "Nearest neighbours": lambda draw: (embeddings @ embeddings[draw.examples].T).max(axis=1),
        "Centred mean": lambda draw: centred @ centred[draw.examples].mean(axis=0),
        "Tessera": lambda draw: like(photos, draw.examples),
    }
    draws = [event_draws(photos.shared, photos.half, count) for count in (1, 3)]
    scores = {
        name: [mean_average_precision(each, method) for each in draws]
        for name, method in methods.items()
    }
    baseline = scores["Nearest neighbours"][0]
    rows = [(name, one, three, three / baseline) for name, (one, three) in scores.items()]
    columns = ("Method", "mAP, one", "mAP, three", "× neighbours of one")
    return Table("Examples", columns, rows, "Target for three examples: 2.5×.")


def _not_this(photos: StoredHalf) -> Table:
    before, after = [], []
    for draw in event_draws(photos.shared, photos.half, 3):
        truth = like(photos, draw.examples)
        wrong = np.flatnonzero(draw.judged & ~draw.relevant)
        rejected = wrong[np.argsort(-truth[wrong])[:3]]
        rest = replace(draw, judged=draw.judged & ~np.isin(np.arange(len(truth)), rejected))
        before.append(rest.average_precision(truth))
        after.append(rest.average_precision(like(photos, draw.examples, rejected)))
    rows = [("Three examples", float(np.mean(before))), ("and “not this”", float(np.mean(after)))]
    note = "The three best wrong photos are rejected, and left out of both rankings."
    return Table("Not this", ("Query", "mAP"), rows, note)


def _boxes(photos: StoredHalf) -> Table:
    masks = list(compress(corpus.object_masks(photos.shared), photos.half))
    draws = []
    for category in sorted({category for photo in masks for category in photo}):
        area = np.array([photo[category].mean() if category in photo else 0 for photo in masks])
        relevant = area >= LEAST_SHARE / 2
        for row in np.flatnonzero(area >= LEAST_SHARE)[:_BOXES_PER_CATEGORY]:
            judged = (relevant | (area == 0)) & (np.arange(len(area)) != row)
            if (relevant & judged).any():
                draws.append(Draw(category, np.array([row]), relevant, judged))

    def by_box(draw: Draw) -> np.ndarray:
        [row] = draw.examples
        mask = masks[row][draw.name]
        ys, xs = np.array(np.nonzero(mask)) / len(mask)
        box = cell_weights((xs.min(), ys.min(), xs.max(), ys.max()))
        return region_truth(photos.embeddings, photos.word_cells, row, box, phrase_match.EVERY_ROW)

    rows = [
        ("The whole photo", mean_average_precision(draws, lambda d: like(photos, d.examples))),
        ("A box around the thing", mean_average_precision(draws, by_box)),
    ]
    note = f"{len(draws)} boxes. Relevant: the same category covers 1% of the photo."
    return Table("A box as the example", ("Example", "mAP"), rows, note)
