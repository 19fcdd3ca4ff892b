"""Detectors from boxes, and the arithmetic of planes."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from indexing.learning import teaching
from indexing.learning.teaching import CELLS, Boxes, Library, Photos

shares = arrays(np.uint8, 20)
FIRST_CELL = np.eye(CELLS)[0]


def photos(count, look=0, seed=0):
    """Noise, with `look` added to the first cell."""
    cells = np.random.default_rng(seed).normal(0, 12, (count, CELLS, 8))
    cells[:, 0] += look
    return Photos(cells.round().astype(np.int8), np.zeros((count, 2), np.float32))


def boxed(found):
    return Boxes(found, np.tile(FIRST_CELL, (len(found), 1)))


def present(weights, found, box=FIRST_CELL):
    return teaching.box_evidence(teaching.planes(weights, found), box) > 0


DOG = np.array([80, 80, 0, 0, 0, 0, 0, 0])
COLLAR = np.array([0, 0, 40, 0, 0, 0, 0, 0])
REX, OTHER_DOG = DOG + COLLAR, DOG - COLLAR
LIBRARY = Library(photos(40))


def test_a_detector_finds_its_thing_only_where_it_is():
    weights = teaching.learn(LIBRARY, boxed(photos(3, DOG, 1)))
    assert present(weights, photos(30, DOG, 2)).mean() > 0.9
    assert not present(weights, photos(30, DOG, 2), 1 - FIRST_CELL).any()
    assert not present(weights, photos(30, 0, 3), np.ones(CELLS)).any()


def test_counterexamples_tell_one_dog_from_another():
    yes, others = boxed(photos(4, REX, 1)), photos(50, OTHER_DOG + DOG // 4, 2)
    before = teaching.learn(LIBRARY, yes)
    after = teaching.learn(LIBRARY, yes, boxed(photos(4, OTHER_DOG + DOG // 4, 3)))
    assert present(after, others).mean() < 0.1 < present(before, others).mean()
    assert present(after, photos(50, REX, 4)).mean() > 0.8


def test_a_mistake_claims_its_like_and_spares_what_was_right():
    believed = np.tile(FIRST_CELL, (40, 1))
    weights = teaching.learn_mistake(
        Library(photos(40, REX)), believed, boxed(photos(1, OTHER_DOG))
    )
    assert present(weights, photos(50, OTHER_DOG, 1)).mean() > 0.9
    assert present(weights, photos(50, REX, 2)).mean() < 0.1


@given(shares, shares)
def test_a_new_child_follows_equation_3_40(parent, child):
    old, new = parent / 255, child / 255
    assert np.allclose(
        teaching.with_child(parent, child) / 255, old * (1 - new) + new, atol=1 / 255
    )


@given(shares, shares)
def test_a_whole_is_the_sum_of_its_parts_up_to_a_full_cell(one, other):
    assert (teaching.whole_of(one, other) == np.minimum(one.astype(int) + other, 255)).all()


@given(arrays(np.uint8, (CELLS, 3)), st.integers(0, CELLS - 1))
def test_a_box_is_at_least_as_true_as_any_cell_in_it(plane, cell):
    whole = teaching.box_evidence(plane, np.ones(CELLS))
    assert (whole >= teaching.cell_evidence(plane[cell]) - 1e-3).all()
