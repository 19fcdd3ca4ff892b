import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexing.vocabulary import CONCEPTS, LABELS, PARENTS, PLANES, THINGS
from retrieval.scoring.layout import (
    DEFAULT_CUTOFF,
    FILL_WEIGHT,
    Term,
    cell_map,
    cell_weights,
    concept_truth,
    score_layout,
)

WHOLE = (0, 0, 1, 1)
spans = st.lists(st.integers(0, 700), min_size=2, max_size=2, unique=True).map(sorted)
boxes = st.builds(lambda x, y: (x[0] / 700, y[0] / 700, x[1] / 700, y[1] / 700), spans, spans)
terms = st.builds(Term, boxes, st.sampled_from(list(LABELS)), negated=st.booleans())
layouts = st.lists(st.lists(terms, min_size=1, max_size=3), min_size=1, max_size=3)


def plain_weights(box):
    left, top, right, bottom = box
    return [
        max(0, min(right, (column + 1) / 7) - max(left, column / 7))
        * max(0, min(bottom, (row + 1) / 7) - max(top, row / 7))
        / ((right - left) * (bottom - top))
        for row in range(7)
        for column in range(7)
    ]


def plain_truth(photo, term):
    weights = plain_weights(term.box)
    if term.concept in THINGS:
        cells = photo[PLANES.index(f"has:{term.concept}")] / 255
        peak = max(c * min(1, 2 * w / max(weights)) for c, w in zip(cells, weights, strict=True))
        truth = peak * (1 - FILL_WEIGHT + FILL_WEIGHT * np.dot(cells, weights))
    else:
        names = [name for name in CONCEPTS if f"{name}/".startswith(f"{term.concept}/")]
        truth = min(1, sum(np.dot(photo[PLANES.index(name)] / 255, weights) for name in names))
    return 1 - truth if term.negated else truth


def one_photo(**cells):
    planes = np.zeros((len(PLANES), 49, 1), np.uint8)
    for name, (where, value) in cells.items():
        planes[PLANES.index(name), where] = value
    return planes


def test_vocabulary_is_the_thesis_s():
    assert (len(CONCEPTS), len(PARENTS)) == (26, 8)


@given(boxes)
def test_cells_weigh_by_overlap(box):
    assert cell_weights(box) == pytest.approx(plain_weights(box), abs=1e-6)


@given(layouts, st.integers(0, 1000), st.sampled_from([40, 256]))
def test_scores_equal_a_plain_reference(layout, seed, ceiling):
    spare = np.random.default_rng(seed).integers(0, ceiling, (len(PLANES), 49, 8), np.uint8)
    planes = spare[:, :, :3]
    scores = score_layout(layout, lambda term: concept_truth(planes, term.concept, term.box))
    expected = [
        max(min(plain_truth(planes[:, :, n], term) for term in canvas) for canvas in layout)
        for n in range(3)
    ]
    assert scores.dtype == np.float32
    assert scores == pytest.approx(expected, abs=1e-5)


def test_half_blue_and_half_cloudy_is_all_sky():
    planes = one_photo(**{"sky/blue": (slice(None), 128), "sky/cloudy": (slice(None), 127)})
    assert concept_truth(planes, "sky", WHOLE) == pytest.approx([1])
    assert cell_map(planes.reshape(-1, 7, 7), "sky") == pytest.approx(np.ones((7, 7)))


def test_a_small_child_is_not_nobody():
    planes = one_photo(**{"has:people": (48, 250)})
    assert 1 - concept_truth(planes, "people", WHOLE)[0] < DEFAULT_CUTOFF
    assert concept_truth(planes, "people", (0, 0, 0.5, 1))[0] == 0
    assert cell_map(planes.reshape(-1, 7, 7), "people").argmax() == 48


@pytest.mark.parametrize("concept", ["sky", "people"])
def test_an_empty_library_has_no_scores(concept):
    assert concept_truth(np.zeros((len(PLANES), 49, 0), np.uint8), concept, WHOLE).shape == (0,)
