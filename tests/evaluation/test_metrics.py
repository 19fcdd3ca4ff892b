import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from evaluation import corpus, judgements
from evaluation.metrics import average_precision, precision_and_recall
from tests.shared import SHARED, needs_shared


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans()), max_size=20), st.integers(0, 5))
def test_average_precision_agrees_with_scikit_learn_on_ties(photos, score):
    scores, relevant = map(np.array, zip(*photos, (score, True), strict=True))
    assert average_precision(scores, relevant) == pytest.approx(
        average_precision_score(relevant, scores)
    )


def test_precision_and_recall():
    shown, relevant = np.array([[1, 1, 0, 0, 0], [1, 0, 1, 1, 1]], bool)
    assert precision_and_recall(shown, relevant) == (0.5, 0.25)


@needs_shared
def test_examples_are_relevant_unseen_and_never_judged():
    half = judgements.scoring_half(SHARED)
    assert not any(map(corpus.is_training, np.array(corpus.photo_paths(SHARED, "everyday"))[half]))
    for draw in judgements.event_draws(SHARED, half, 10):
        assert len(set(draw.examples)) == 10
        assert draw.relevant[draw.examples].all()
        assert not draw.judged[draw.examples].any()
