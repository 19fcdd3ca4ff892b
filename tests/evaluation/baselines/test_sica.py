import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluation.baselines.sica import Sica


def taught(*lessons, threshold=0.5):
    sica = Sica(2, threshold)
    for example, label in lessons:
        sica.learn(np.array(example, float), label)
    return sica


def test_close_examples_of_one_class_become_their_mean():
    sica = taught(((4, 0), 0), ((4, 1), 0), ((4, 2), 0))
    assert (sica.prototypes.tolist(), sica.counts) == ([[4, 1]], [3])


def test_a_far_example_or_another_class_starts_a_prototype():
    sica = taught(((1, 0), 0), ((0, 1), 0), ((8, 1), 1))
    assert (sica.prototypes.tolist(), sica.labels) == ([[1, 0], [0, 1], [8, 1]], [0, 0, 1])


def test_a_class_is_the_union_of_its_prototypes():
    sica = taught(((1, 0), 0), ((-1, 0), 0), ((0, 1), 1))
    assert sica.scores(np.array([[-3, 0], [0, 2]]), 3).tolist() == [[1, 0, -1], [0, 1, -1]]
    assert Sica(2).scores(np.ones((1, 2)), 2).tolist() == [[-1, -1]]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.floats(-1, 1))
def test_every_example_is_in_exactly_one_mean_of_its_own_class(seed, threshold):
    random = np.random.default_rng(seed)
    examples, labels = random.normal(size=(30, 2)), random.integers(0, 2, 30)
    sica = taught(*zip(examples, labels, strict=True), threshold=threshold)
    kept = np.multiply(sica.counts, sica.labels) @ sica.prototypes
    np.testing.assert_allclose(kept, labels @ examples, atol=1e-4)
