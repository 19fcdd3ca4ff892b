"""Layout search on `regions`, each photo indexed by detectors that were trained without it."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from evaluation import corpus
from evaluation.metrics import Table, average_precision, precision_and_recall
from evaluation.training import network, svms
from evaluation.training.examples import Example, load_examples, region_labels
from indexing.extractors import classic, tokens
from indexing.extractors.aggregation import aggregate
from indexing.extractors.detectors import network_scores, softmax
from indexing.extractors.reconciliation import reconcile, window_means
from indexing.row import FEATURE_STEPS, GRID
from indexing.vocabulary import LABELS
from retrieval.scoring.layout import Box, Term, concept_truth, score_layout

Layout = Sequence[Sequence[Term]]

FOLDS = 5
RELEVANT = 0.5
FEWEST_RELEVANT = 5
DRAWN_QUERIES = 400
CUTOFFS = (0.2, 0.3, 0.35, 0.4, 0.5)
DEFAULT = "siglip2"
NOUNS = {"foliage": "trees", "ground/floor": "a road", "building": "buildings"}


class Judge:
    """Decides from the public label maps which photos a layout should find."""

    def __init__(self, shared: Path) -> None:
        self._numbers = corpus.queries(shared)["layout"]["labels"]
        self._maps = [region_labels(path) for path in corpus.photo_paths(shared, "regions")]
        self.concepts = list(self._numbers)

    def truth(self, layout: Layout) -> np.ndarray:
        return score_layout(
            layout, lambda term: np.array([self._share(m, term) for m in self._maps])
        )

    def _share(self, labels: np.ndarray, term: Term) -> float:
        height, width = labels.shape
        left, top, right, bottom = np.rint(np.multiply(term.box, (width, height) * 2)).astype(int)
        return np.mean(labels[top:bottom, left:right] == self._numbers[term.concept])


def run(shared: Path, models: Path) -> list[Table]:
    examples, judge = load_examples(shared, models), Judge(shared)
    grids = cross_validated_grids(examples, corpus.photo_paths(shared, "regions"))
    embeddings = corpus.encoded(shared, models, "regions").embedding
    text = corpus.CachedText(models)
    methods = {name: scorer(photos) for name, photos in grids.items()}
    methods["the layout typed as a sentence"] = lambda q: embeddings @ text.encode([sentence(q)])[0]
    fixed = [(query, judge.truth(query)) for query in fixed_queries(shared)]
    drawn = drawn_queries(judge)

    def mean_precision(score: Callable, queries: list[tuple[Layout, np.ndarray]]) -> float:
        return float(np.mean([average_precision(score(q), t >= RELEVANT) for q, t in queries]))

    return [
        Table(
            "Layout search",
            ("Method", f"mAP, {len(fixed)} fixed queries", f"mAP, {len(drawn)} random boxes"),
            [(n, mean_precision(m, fixed), mean_precision(m, drawn)) for n, m in methods.items()],
            f"{len(embeddings)} scenes, in {FOLDS} folds by photo.",
        ),
        _cutoff_table([(methods[DEFAULT](query), truth) for query, truth in drawn]),
    ]


def fixed_queries(shared: Path) -> list[Layout]:
    return [
        [
            [Term(tuple(t["box"]), t["concept"], negated="not" in t) for t in terms]
            for terms in query
        ]
        for query in corpus.queries(shared)["layout"]["queries"]
    ]


def drawn_queries(judge: Judge) -> list[tuple[Layout, np.ndarray]]:
    """One or two icons in boxes that ignore the grid, as a hand draws them, with their truth."""
    random = np.random.default_rng(0)

    def term() -> Term:
        size = random.uniform(0.25, (1, 0.6))
        corner = random.uniform(0, 1 - size)
        return Term((*corner, *(corner + size)), random.choice(judge.concepts))

    layouts = [[[term() for _ in range(1 + number % 2)]] for number in range(DRAWN_QUERIES)]
    queries: list[tuple[Layout, np.ndarray]] = [(q, judge.truth(q)) for q in layouts]
    return [(q, truth) for q, truth in queries if (truth >= RELEVANT).sum() >= FEWEST_RELEVANT]


def scorer(grids: Sequence[np.ndarray]) -> Callable[[Layout], np.ndarray]:
    """Scores a layout over stored grids, as search does."""
    planes = np.stack(grids, axis=-1).reshape(-1, GRID * GRID, len(grids))
    return lambda q: score_layout(q, lambda t: concept_truth(planes, str(t.concept), t.box))


def sentence(layout: Layout) -> str:
    def phrase(term: Term) -> str:
        noun = NOUNS.get(str(term.concept)) or LABELS[str(term.concept)].lower()
        return f"{'no ' * term.negated}{noun} {_place(term.box)}"

    return "a photo with " + ", or ".join(" and ".join(map(phrase, terms)) for terms in layout)


def cross_validated_grids(examples: list[Example], scenes: list[Path]) -> dict[str, list]:
    grids: dict[str, dict[Path, np.ndarray]] = {}
    for fold in range(FOLDS):
        held_out = set(scenes[fold::FOLDS])
        methods = _trained([example for example in examples if example.path not in held_out])
        for example in examples:
            if example.path in held_out:
                for name, index in methods.items():
                    grids.setdefault(name, {})[example.path] = index(example)
    return {name: [by_path[path] for path in scenes] for name, by_path in grids.items()}


def _trained(examples: list[Example]) -> dict[str, Callable[[Example], np.ndarray]]:
    """Each method, as a function from a photo to its grid."""
    weights, thesis = network.fit(examples), svms.fit(examples)

    def reconciled(example: Example) -> np.ndarray:
        features = tokens.patch_features(example.output, weights)
        maps = [softmax(network_scores(window_means(features, n), weights)) for n in (1, 2, 3)]
        return _grid(reconcile(maps))

    def retrained(features: Callable[[Example], np.ndarray]) -> Callable[[Example], np.ndarray]:
        stacked = np.stack([features(example).astype(np.float16) for example in examples])
        perceptron = network.fit_network(examples, stacked, stages=2)
        return lambda example: _grid(softmax(network_scores(features(example), perceptron)))

    def middle(example: Example) -> np.ndarray:
        return tokens.project(tokens.normalised(example.output.middle, weights), "token", weights)

    def stored(example: Example) -> np.ndarray:
        cells = tokens.make_row(example.output, weights).cell_features / np.float32(FEATURE_STEPS)
        return aggregate(cells, tokens.SIDE)

    return {
        DEFAULT: lambda example: tokens.make_row(example.output, weights).grid,
        "siglip2, windows of 1 to 3 tokens reconciled": reconciled,
        "siglip2, middle tokens alone": retrained(middle),
        "siglip2, stored cell features alone": retrained(stored),
        "classic": lambda e: classic.make_row(svms.photo_moments(e.path), thesis).grid,
    }


def _grid(detections: np.ndarray) -> np.ndarray:
    """The share planes of a grid, which are all that these scenes' concepts need."""
    return np.rint(aggregate(detections) * 255).astype(np.uint8).transpose(2, 0, 1)


def _place(box: Box) -> str:
    left, top, right, bottom = box
    row = ("top", "", "bottom")[np.digitize((top + bottom) / 2, (0.4, 0.6))]
    column = ("left", "", "right")[np.digitize((left + right) / 2, (0.4, 0.6))]
    return f"at the {row} {column}".replace("  ", " ").strip() if row or column else "in the middle"


def _cutoff_table(results: list[tuple[np.ndarray, np.ndarray]]) -> Table:
    scores, truths = map(np.concatenate, zip(*results, strict=True))
    rows = [
        (
            cutoff,
            *precision_and_recall(scores >= cutoff, truths >= RELEVANT),
            *precision_and_recall(scores >= cutoff, truths >= RELEVANT / 2),
        )
        for cutoff in CUTOFFS
    ]
    columns = ("Cutoff", "Precision, half", "Recall, half", "Precision, quarter", "Recall, quarter")
    note = "Over the random boxes. A photo is right if each concept fills that much of its box."
    return Table("Layout cutoff", columns, rows, note)
