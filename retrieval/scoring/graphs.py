"""The article's conceptual graphs: what a photo shows, where, and what an event's photos share.

Our copy of the article has lost its formulas, so those here are reconstructed from its prose.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product

import numpy as np
from scipy import sparse

from indexing.row import GRID
from indexing.vocabulary import LABELS
from retrieval.scoring.segments import Segment, segment

Fact = tuple[str, ...]
"""A concept (c,), a concept in its place (c, place), or an arch (c, relation, other concept)."""
Graph = dict[Fact, float]
"""A photo's facts with their weights, or an event's with their relevance."""

# The top of the concept lattice, above the vocabulary's parents.
_KINDS = {
    **dict.fromkeys(("sky", "ground", "water", "foliage", "mountain"), "natural"),
    **dict.fromkeys(("building", "interior"), "man-made"),
}
_BROADER_RELATION = {"left of": "beside", "right of": "beside"}
# Each step up the lattice halves a match. Without that, everything would match at the top.
_STEP_UP = 0.5
# How far apart two centres must be for one to be above the other, or beside it.
_APART = 0.15

_COMMON = 0.5
_MOST_PHRASES = 4
_MOST_EXAMPLES = 100
_SAID_RELATIONS = ("above", "below", "around", "beside")


def photo_graph(grid: np.ndarray) -> Graph:
    """Concepts weigh size times certainty; they, the places and the arches sum to at most one."""
    segments = segment(grid)
    graph: Graph = defaultdict(float)
    for found in segments:
        weight = found.size * found.certainty
        graph[found.concept,] += weight / 2
        graph[found.concept, _place(found)] += weight / 4
    arches = [
        (one, relation, other)
        for one, other in permutations(segments, 2)
        for relation in _relations(one, other)
    ]
    total = sum(one.size * other.size for one, _, other in arches)
    for one, relation, other in arches:
        weight = one.size * other.size / total * (one.certainty + other.certainty) / 2
        graph[one.concept, relation, other.concept] += weight / 4
    return dict(graph)


def generalise(graphs: Sequence[Graph]) -> Graph:
    """An event's graph: each fact and generalisation, with the share of examples that have it."""
    counts = Counter(
        wider for graph in graphs for wider in {w for fact in graph for w in generalisations(fact)}
    )
    return {fact: count / len(graphs) for fact, count in counts.items()}


@cache
def generalisations(fact: Fact) -> Graph:
    """The fact and all that it implies, each with what a match at that height is worth."""
    return {
        tuple(name for _, name in climbed): _STEP_UP ** sum(steps for steps, _ in climbed)
        for climbed in product(*(enumerate(_lineage(name)) for name in fact))
    }


class Graphs:
    """Many photos' graphs, laid out to be matched against an event's at once."""

    def __init__(self, grids: np.ndarray) -> None:
        self.graphs = [photo_graph(grid) for grid in grids]
        self._facts = sorted({fact for graph in self.graphs for fact in graph})
        columns = {fact: column for column, fact in enumerate(self._facts)}
        weights = sparse.dok_array((len(grids), len(columns)))
        for row, graph in enumerate(self.graphs):
            for fact, weight in graph.items():
                weights[row, columns[fact]] = weight
        self._weights = weights.tocsr()

    def match(self, event: Graph) -> np.ndarray:
        """(N,) in 0..1: each fact's weight times the relevance of its best match in the event."""
        relevance = [
            max(worth * event.get(wider, 0) for wider, worth in generalisations(fact).items())
            for fact in self._facts
        ]
        return self._weights @ np.array(relevance)


def describe(grids: Sequence[np.ndarray] | np.ndarray) -> list[str]:
    """What at least half of the photos have in common, such as "pool below people".

    The most telling phrase comes first, and each later one adds a concept. There may be none.
    """
    graphs = [photo_graph(grid) for grid in grids[:_MOST_EXAMPLES]]
    area: Graph = defaultdict(float)
    for graph in graphs:
        for fact in filter(lambda fact: len(fact) == 1, graph):
            for wider in generalisations(fact):
                area[wider] += graph[fact]
    common = {
        fact: share
        for fact, share in generalise(graphs).items()
        if share >= _COMMON and share * len(graphs) > (len(graphs) > 1) and _sayable(fact)
    }

    def telling(fact: Fact) -> float:
        named_child = 2 ** ("/" in fact[0]) * 1.5 ** ("/" in fact[-1])
        with_people = 1.5 if fact[2:] == ("people",) else 1
        # The subject is the scene rather than the people, who are in most photos.
        subject = area[fact[:1]] ** 0.5 / (4 if fact[0] == "people" else 1)
        return common[fact] * named_child * with_people * subject * len(fact)

    phrases: list[str] = []
    said: set[str] = set()
    for fact in sorted(common, key=lambda fact: (-telling(fact), fact)):
        if _family(fact[0]) not in said:
            said.update(map(_family, fact[::2]))
            phrases.append(" ".join(LABELS.get(name, name).lower() for name in fact))
    return phrases[:_MOST_PHRASES]


def _sayable(fact: Fact) -> bool:
    concepts = fact[::2]
    return (
        all(concept in LABELS for concept in concepts)
        and len(set(map(_family, concepts))) == len(concepts)
        and (len(fact) == 1 or "interior" not in concepts)  # "Indoors" is no thing with a place.
        and (len(fact) < 3 or fact[1] in _SAID_RELATIONS)
    )


def _family(concept: str) -> str:
    return concept.partition("/")[0]


def _lineage(name: str) -> list[str]:
    """A concept, place or relation, then whatever lies above it."""
    wider = _family(name) if "/" in name else (_KINDS | _BROADER_RELATION).get(name)
    return [name, *_lineage(wider)] if wider else [name]


def _centre(found: Segment) -> np.ndarray:
    """Its centre of gravity, down and across, from the middle of the photo."""
    return (np.argwhere(found.cells).mean(axis=0) + 0.5) / GRID - 0.5


def _place(found: Segment) -> str:
    down, across = _centre(found)
    if max(abs(down), abs(across)) < _APART:
        return "all over" if found.size > 0.5 else "in the middle"
    if abs(down) >= abs(across):
        return "at the bottom" if down > 0 else "at the top"
    return "on the right" if across > 0 else "on the left"


def _relations(one: Segment, other: Segment) -> Iterator[str]:
    down, across = _centre(one) - _centre(other)
    if abs(down) >= _APART:
        yield "below" if down > 0 else "above"
    if abs(across) >= max(_APART, abs(down)):
        yield "right of" if across > 0 else "left of"
    before = one.cells.cumsum(axis=1)
    if ((before > 0) & (before < before[:, -1:]))[other.cells].mean() >= 0.5:
        yield "around"
    steps = np.abs(np.argwhere(one.cells)[:, np.newaxis] - np.argwhere(other.cells)).sum(axis=-1)
    if steps.min() == 1:
        yield "touches"
