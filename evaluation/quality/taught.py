"""Icons taught from a few boxes against word icons, and what corrections do for other photos."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from evaluation import boxes, corpus, indexed
from evaluation.baselines.sica import Sica
from evaluation.judgements import mentions
from evaluation.metrics import Table, average_precision, precision_and_recall
from indexing.learning import teaching
from indexing.learning.teaching import CELLS, Boxes, Library, Photos
from retrieval.scoring import layout, phrase_match
from retrieval.scoring.icon_hints import word_hints

COUNTS = (1, 3, 5, 10)
DRAWS = 5
MEANINGLESS = ("Rex", "Bibi", "Otto", "Number 7", "Nala")
WORD, NAMED, UNNAMED = "Word icon", "Taught, true name", "Taught, meaningless name"
CORRECTED = {
    "water": r"water|lake|river|ocean|pool|sea\b|wave|surf|pond|swim|beach|stream|boat|kayak",
    "water/pool": "pool",
    "ground/sand": "sand|beach|desert|dune",
    "mountain": "mountain|hill|cliff|rock",
}

# From a box's cell weights to each photo's log odds.
Scorer = Callable[[np.ndarray], np.ndarray]


def run(shared: Path, models: Path) -> list[Table]:
    return [*(_icons(shared, models, s) for s in ("objects", "regions")), _fixes(shared, models)]


def _icons(shared: Path, models: Path, photo_set: str, scoring: bool = True) -> Table:
    rows = indexed.rows(shared, models, "siglip2", corpus.photo_paths(shared, photo_set))
    photos = Photos.of(rows.cell_features, rows.word_cells, rows.embedding)
    word_cells = rows.word_cells.reshape(len(photos), CELLS, -1)
    half = corpus.training_mask(shared, photo_set) != scoring
    library = Library(photos[half])
    direction = partial(phrase_match.direction, corpus.CachedText(models).encode)
    names = [direction(name) for name in MEANINGLESS]
    results, classes = defaultdict(list), []
    for subject in boxes.subjects(shared, photo_set):
        name = direction(subject.name)
        as_word = partial(
            phrase_match.word_evidence, photos.embeddings, word_cells, name, library=half
        )
        for seed, drawn in _draws(subject, half):
            others = half & ~np.isin(np.arange(len(half)), drawn)
            by_word = _judge(subject, others, as_word)
            for count in COUNTS:
                results[WORD, count].append(by_word)
                shares = np.stack([layout.cell_weights(subject.boxes[p]) for p in drawn[:count]])
                yes = Boxes(photos[drawn[:count]], shares)
                for method, scorer in _scorers(photos, library, yes, name, names[seed]).items():
                    results[method, count].append(_judge(subject, others, scorer))
            classes.append(subject.name)
    means = {key: np.mean(each, axis=0).tolist() for key, each in results.items()}
    lines = [
        (method, *(means[method, n][0] for n in COUNTS), *means[method, 5][1:])
        for method in dict.fromkeys(method for method, _ in results)
    ]
    columns = ("Method", *(f"mAP, {n}" for n in COUNTS), "Precision, 5", "Recall, 5")
    note = f"By number of boxes, for {', '.join(dict.fromkeys(classes))}."
    return Table(f"Taught icons on {photo_set}", columns, lines, note)


def _draws(subject: boxes.Subject, half: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Boxes on the other half. Where it has too few for the largest count, all that it has."""
    pool = [photo for photo in subject.boxes if not half[photo]]
    if len(pool) >= 5 and len(subject.boxes) - len(pool) >= 2:
        for seed in range(DRAWS):
            yield seed, np.random.default_rng(seed).permutation(pool)[: max(COUNTS)]


def _scorers(
    photos: Photos, library: Library, yes: Boxes, name: np.ndarray, meaningless: np.ndarray
) -> dict[str, Scorer]:
    hints = {
        NAMED: word_hints(library, yes, name),
        UNNAMED: word_hints(library, yes, meaningless),
        "Taught, without words": [],
    }
    planes = {
        m: teaching.planes(teaching.learn(library, yes, hints=h), photos) for m, h in hints.items()
    }
    scorers: dict[str, Scorer] = {m: partial(teaching.box_evidence, p) for m, p in planes.items()}
    margins = _sica(photos, library, yes)
    return scorers | {"SICA": lambda box: margins[:, box >= box.max() / 2].max(axis=1)}


def _sica(photos: Photos, library: Library, yes: Boxes) -> np.ndarray:
    """(N, 49): how much nearer a cell is to the boxes' prototypes than to the library's."""
    network = Sica(photos.cells.shape[-1])
    cells = library.photos.cells.reshape(-1, photos.cells.shape[-1])
    for cell in cells[np.random.default_rng(0).choice(len(cells), 100)]:
        network.learn(cell - library.mean, 0)
    for look in yes.looks():
        network.learn(look - library.mean, 1)
    scores = network.scores(photos.cells - library.mean.astype(np.float32), 2)
    return scores[..., 1] - scores[..., 0]


def _judge(subject: boxes.Subject, others: np.ndarray, scorer: Scorer) -> np.ndarray:
    """Average precision, then precision and recall at the cutoff, over the places."""
    each = []
    for place, box in boxes.PLACES.items():
        judged = others & subject.judged[place]
        scores, relevant = scorer(layout.cell_weights(box))[judged], subject.relevant[place][judged]
        if relevant.any():
            shown = precision_and_recall(scores >= 0, relevant)
            each.append((average_precision(scores, relevant), *shown))
    return np.mean(each, axis=0)


def _fixes(shared: Path, models: Path, scoring: bool = True) -> Table:
    half = corpus.training_mask(shared, "everyday") != scoring
    paths = [
        p for p, kept in zip(corpus.photo_paths(shared, "everyday"), half, strict=True) if kept
    ]
    rows = indexed.rows(shared, models, "siglip2", paths)
    photos = Photos.of(rows.cell_features, rows.word_cells, rows.embedding)
    lines: list[tuple] = []
    for concept, captions in mentions(shared, half, CORRECTED).items():
        shares = np.stack([layout.cell_map(grid, concept).ravel() for grid in rows.grid])
        ranked = np.argsort(-shares.mean(axis=1))
        wrong = ranked[captions[ranked] == 0][:5]
        judged = (captions != 1) & ~np.isin(np.arange(len(photos)), wrong)
        sample = np.setdiff1d(np.arange(0, len(photos), 3), wrong)
        mistakes = Boxes(photos[wrong], shares[wrong])
        weights = teaching.learn_mistake(Library(photos[sample]), shares[sample], mistakes)
        claimed = teaching.shares_of(teaching.planes(weights, photos)).T / 255
        precisions = (
            average_precision(cells.mean(axis=1)[judged], captions[judged] >= 2)
            for cells in (shares, shares * (1 - claimed))
        )
        lines.append((concept, *precisions))
    note = "Average precision on the other photos, once the five worst results are corrected."
    return Table("Corrections", ("Icon", "Before", "After"), lines, note)
