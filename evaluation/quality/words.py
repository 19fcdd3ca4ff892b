"""Any word as an icon, against the same request typed as a sentence."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from evaluation.judgements import LEAST_SHARE, SIDES, halves_covered
from evaluation.metrics import Table, average_precision
from evaluation.stored import StoredHalf
from retrieval.scoring import phrase_match
from retrieval.scoring.layout import cell_weights


def run(shared: Path, models: Path) -> list[Table]:
    photos = StoredHalf(shared, models, "objects")
    covered = halves_covered(shared, photos.half)
    relevant = {query: shares >= LEAST_SHARE for query, shares in covered.items()}
    groups = [[q for q, hits in relevant.items() if hits.sum() >= least] for least in (5, 2)]
    methods: dict[str, Callable[[str, str], np.ndarray]] = {
        "Sentence: “dog on the left”": lambda word, side: photos.cosines(f"{word} on the {side}"),
        "Sentence: “a photo with a dog on the left.”": lambda word, side: photos.cosines(
            f"a photo with a {word} on the {side}."
        ),
        "Word icon": lambda word, side: icon_truth(photos, word, side),
    }
    scores = {
        name: [
            float(np.mean([average_precision(method(*q), relevant[q]) for q in queries]))
            for queries in groups
        ]
        for name, method in methods.items()
    }
    sentence = max(common for name, (common, _) in scores.items() if name != "Word icon")
    rows = [(name, common, common / sentence, rare) for name, (common, rare) in scores.items()]
    note = (
        f"{len(groups[0])} queries with at least five relevant photos and {len(groups[1])} with at "
        f"least two, over {photos.half.sum()} photos. Target: 1.8× the sentence; "
        f"a perfect ranking would reach {1 / sentence:.2f}×."
    )
    return [
        Table("Word icons", ("Method", "mAP", "× better sentence", "mAP, rarer too"), rows, note)
    ]


def icon_truth(photos: StoredHalf, word: str, side: str) -> np.ndarray:
    direction, box = photos.direction(word), cell_weights(SIDES[side])
    return phrase_match.word_truth(
        photos.embeddings, photos.word_cells, direction, box, phrase_match.EVERY_ROW
    )
