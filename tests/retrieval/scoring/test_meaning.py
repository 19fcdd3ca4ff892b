"""Words, examples and events as numerics, on real photos through the real model."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation import corpus, judgements
from evaluation.metrics import average_precision
from indexing.siglip2.text import TextTower
from indexing.siglip2.vision import VisionTower
from indexing.siglip2.word_cells import compress
from retrieval.scoring import event_model, phrase_match, space
from retrieval.scoring.background import Background
from retrieval.scoring.examples import example_truth, region_truth
from retrieval.scoring.layout import cell_weights
from tests.shared import SHARED

ALL = phrase_match.EVERY_ROW
NONE = np.empty((0, 768), np.float32)
SUBJECTS = {"snow": r"\bski(er|ing)|snowboard", "pool": "swimming pool", "bike": "bike|bicycl"}
EACH = 10
LEFT, RIGHT = (cell_weights(judgements.SIDES[side]) for side in ("left", "right"))


@pytest.fixture(scope="module")
def say(models):
    tower = TextTower(models)
    return lambda text: phrase_match.direction(tower.encode, text)


@pytest.fixture(scope="module")
def photos(models):
    """Ten photos of each subject; and apart from them, a dog beside a skier, both ways round."""
    if not SHARED.is_dir():
        pytest.skip(f"no sample photos at {SHARED}")
    half = judgements.scoring_half(SHARED)
    paths = np.array(corpus.photo_paths(SHARED, "everyday"))[half]
    counts = judgements.mentions(SHARED, half, SUBJECTS | {"dog": r"\bdog\b"})
    dog = corpus.model_input(paths[counts["dog"].argmax()])
    best = [np.argsort(counts["dog"] * 9 - counts[name], kind="stable")[:EACH] for name in SUBJECTS]
    pixels = [corpus.model_input(path) for path in paths[np.concatenate(best)]]
    pairs = [np.hstack(pair)[:, ::2].copy() for pair in ((dog, pixels[0]), (pixels[0], dog))]
    tower = VisionTower(models)

    def stored(pictures):
        outputs = [tower.encode(picture) for picture in pictures]
        embeddings = np.array([output.embedding for output in outputs], np.float16)
        cells = np.array([compress(output.word_cells).reshape(49, -1) for output in outputs])
        return embeddings.astype(np.float32), cells

    embeddings, cells = stored(pixels)
    return SimpleNamespace(
        embeddings=embeddings,
        cells=cells,
        with_pairs=[
            np.vstack(both) for both in zip((embeddings, cells), stored(pairs), strict=True)
        ],
        background=Background(embeddings),
        subject=np.repeat(list(SUBJECTS), EACH),
    )


def agreement(truth, relevant):
    return np.mean((truth >= space.CUTOFF) == relevant)


@given(st.floats(-30, 30, width=32))
def test_truth_keeps_order_and_has_its_cutoff_at_zero(evidence):
    low, high = space.truth(np.array([evidence, evidence + 0.01], np.float32))
    assert 0 < low < high < 1
    assert abs(evidence) < 1e-5 or (low >= space.CUTOFF) == (evidence > 0)


@pytest.mark.parametrize("text", ["swimming pool", " PISCINA ", "游泳池", "children in a pool"])
def test_text_shows_what_it_names(photos, say, text):
    truth = phrase_match.text_truth(photos.embeddings, photos.cells, say(text), ALL)
    assert truth.dtype == np.float32
    assert average_precision(truth, photos.subject == "pool") > 0.95
    assert agreement(truth, photos.subject == "pool") >= 0.85


@pytest.mark.parametrize("text", ["giraffe", "a plate of sushi", "asdfgh"])
def test_an_absent_thing_matches_nothing(photos, say, text):
    assert (
        phrase_match.text_truth(photos.embeddings, photos.cells, say(text), ALL).max()
        < space.CUTOFF
    )


def test_other_peoples_photos_change_no_truth(photos, say, monkeypatch):
    monkeypatch.setattr(phrase_match, "SHORTLIST", 5)
    mine = photos.subject != "pool"
    for search in (
        phrase_match.text_truth,
        lambda e, c, w, rows: phrase_match.word_truth(e, c, w, LEFT, rows),
    ):
        alone = search(photos.embeddings[mine], photos.cells[mine], say("water"), ALL)
        among = search(photos.embeddings, photos.cells, say("water"), mine)
        assert np.allclose(among[mine], alone, atol=1e-5)


def test_an_empty_library_is_searched(say):
    cells = np.empty((0, 49, 64), np.int8)
    assert phrase_match.text_truth(NONE, cells, say("dog"), ALL).shape == (0,)
    assert phrase_match.word_truth(NONE, cells, say("dog"), LEFT, ALL).shape == (0,)
    assert np.isfinite(event_model.learn(Background(NONE), say("dog"), NONE, NONE).bias)


def test_a_word_icon_knows_its_side(photos, say):
    embeddings, cells = photos.with_pairs
    for box, row in ((LEFT, -2), (RIGHT, -1)):
        truth = phrase_match.word_truth(embeddings, cells, say("dog"), box, ALL)
        assert truth.argmax() == row % len(truth)
        assert truth[row] > space.CUTOFF > truth[:-2].max()
    where = phrase_match.word_map(embeddings[-2], cells[-2], say("dog"))
    assert where.max(axis=0).argmax() <= 3


def test_a_shortlist_keeps_the_best(photos, say, monkeypatch):
    arguments = photos.embeddings, photos.cells, say("bicycle"), LEFT, ALL
    full = phrase_match.word_truth(*arguments)
    monkeypatch.setattr(phrase_match, "SHORTLIST", 12)
    assert list(np.argsort(-phrase_match.word_truth(*arguments))[:5]) == list(np.argsort(-full)[:5])


def test_a_box_chooses_what_to_look_for(photos):
    embeddings, cells = photos.with_pairs
    skier, dog = (region_truth(embeddings, cells, 30, box, ALL)[:-2] for box in (RIGHT, LEFT))
    snow = photos.subject == "snow"
    assert average_precision(skier, snow) > 0.9
    assert skier[snow].mean() > dog[snow].mean() + 0.1


@pytest.mark.parametrize("count", [1, 3])
def test_examples_find_their_kind(photos, count):
    truth = example_truth(photos.embeddings, photos.background, photos.embeddings[:count], NONE)
    assert truth[:count].min() > space.CUTOFF
    assert average_precision(truth, photos.subject == "snow") > 0.95
    assert agreement(truth, photos.subject == "snow") >= 0.85


def test_not_this_pushes_its_kind_away(photos):
    examples, rejected = photos.embeddings[[0, 1, 10, 11]], photos.embeddings[12:15]
    before, after = (
        example_truth(photos.embeddings, photos.background, examples, no) for no in (NONE, rejected)
    )
    pool = photos.subject == "pool"
    assert (before - after)[pool].mean() > 0.05 > abs(before - after)[~pool].mean()


@pytest.mark.parametrize("name", ["skiing", "Grandma's", "swimming pool"])
def test_examples_decide_whatever_the_name_says(photos, say, name):
    model = event_model.learn(photos.background, say(name), photos.embeddings[:5], NONE)
    assert agreement(model.truth(photos.embeddings), photos.subject == "snow") >= 0.9


def test_a_name_alone_is_an_event_and_nothing_is_none(photos, say):
    named, empty = (
        event_model.learn(photos.background, name, NONE, NONE).truth(photos.embeddings)
        for name in (say("cycling"), None)
    )
    assert agreement(named, photos.subject == "bike") >= 0.85
    assert empty.max() < space.CUTOFF


def test_repeated_and_contradictory_labels_still_give_a_model(photos, say):
    same = photos.embeddings[[0, 0, 0]]
    for background in (Background(NONE), Background(same)):
        truth = event_model.learn(background, say("x"), same, same).truth(photos.embeddings)
        assert ((truth > 0) & (truth < 1)).all()


def test_questions_skip_near_copies(photos):
    model = event_model.learn(photos.background, None, photos.embeddings[:1], NONE)
    asked = event_model.questions(model, np.repeat(photos.embeddings, 2, axis=0), 4)
    assert len(set(asked // 2)) == 4
    assert sorted(event_model.questions(model, photos.embeddings[:2], 4)) == [0, 1]
    assert len(event_model.questions(model, NONE, 4)) == 0
