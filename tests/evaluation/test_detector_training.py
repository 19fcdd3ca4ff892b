import csv
from pathlib import Path

import numpy as np
import pytest
from sklearn.svm import SVC

from evaluation import corpus
from evaluation.quality.layout import Judge, fixed_queries, sentence
from evaluation.training import network, svms
from evaluation.training.examples import PATCH_LABELS, Example, classes_of
from indexing.extractors.detectors import network_scores, quadratic_scores
from indexing.vocabulary import CLASSES
from retrieval.scoring.layout import Term
from tests.shared import SHARED, needs_shared


def test_a_folded_svm_scores_like_the_thesis_s_kernel(monkeypatch):
    monkeypatch.setattr(svms, "TOLERANCE", 1e-3)
    points = np.random.default_rng(0).normal(size=(60, 4))
    wanted = points[:, 0] * points[:, 1] > 0
    svm = SVC(C=100, kernel="poly", degree=2, gamma=1, coef0=1).fit(points, wanted)
    vectors = np.c_[points, np.ones(60)]
    scores = quadratic_scores(vectors, svms.fit_form(vectors, wanted)[None])
    assert scores[:, 0] == pytest.approx(svm.decision_function(points), abs=0.02)


def test_public_labels_fix_the_parent_and_leave_the_child_to_the_guess():
    guess = np.full((196, len(CLASSES)), 0.01)
    guess[:, CLASSES.index("sky/blue")] = 0.08
    example = Example(Path(), None, [(np.full(196, 0.5), classes_of("sky"))], ruled_out=("people",))
    target = network.constrain(example, guess)[0]
    assert target.sum() == pytest.approx(1)
    assert target[CLASSES.index("sky/blue")] == pytest.approx(0.5 * 0.8 + 0.5 * 8 / 30)
    assert target[classes_of("people")].sum() == 0


def test_the_network_spreads_a_few_labels_to_unlabelled_patches(monkeypatch):
    monkeypatch.setattr(network, "STAGES", ((2000, 0, 0), (1000, 0, 1000)))
    random = np.random.default_rng(0)
    classes = random.integers(len(CLASSES), size=(6, 196))
    features = 5 * np.eye(len(CLASSES))[classes] + random.normal(0, 0.3, (*classes.shape, 27))
    examples = [Example(Path(), None, patches=dict(enumerate(row[:40]))) for row in classes]
    weights = network.fit_network(examples, features.astype(np.float32))
    assert np.mean(network_scores(features, weights).argmax(axis=-1) == classes) > 0.95


@needs_shared
def test_labelled_patches_keep_to_the_split():
    allowed = {
        path.name
        for name in corpus.SETS
        for path in corpus.photo_paths(SHARED, name)
        if name == "regions" or corpus.is_training(path)
    }
    lines = list(csv.DictReader(PATCH_LABELS.read_text().splitlines()))
    assert {line["photo"] for line in lines} <= allowed
    assert {line["class"] for line in lines} == set(CLASSES)


@needs_shared
def test_the_judge_finds_sky_above_more_often_than_below():
    judge = Judge(SHARED)
    above = judge.truth(fixed_queries(SHARED)[0])
    below = judge.truth([[Term((0, 0.5, 1, 1), "sky")]])
    assert (above >= 0.5).sum() > 10 * (below >= 0.5).sum() + 10


def test_a_layout_reads_as_a_sentence():
    layout = [[Term((0, 0, 0.5, 0.3), "sky"), Term((0, 0.3, 1, 0.7), "building", negated=True)]]
    assert sentence(layout) == "a photo with sky at the top left and no buildings in the middle"
