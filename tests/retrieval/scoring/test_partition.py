import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.scoring.partition import key_photos, merit, partition

HOUR = 3600
NOWHERE, PARIS, LYON = (np.nan, np.nan), (48.86, 2.35), (45.76, 4.84)


def starts(seconds, places, contents):
    parts = partition(np.array(seconds), np.array(places), np.array(contents).__getitem__)
    return [part.start for part in parts]


@pytest.mark.parametrize(
    ("pause", "place", "content", "cut"),
    [
        (2 * HOUR, PARIS, [1, 0], False),
        (5 * HOUR, PARIS, [1, 0], True),
        (2 * HOUR, LYON, [1, 0], True),
        (2 * HOUR, PARIS, [0, 1], True),
        (2 * HOUR, NOWHERE, [0, 0], False),
        (HOUR / 2, PARIS, [0, 1], False),
        (60, LYON, [0, 1], False),
    ],
)
def test_time_place_and_content_each_make_a_cut(pause, place, content, cut):
    seconds = [0, 60, 60 + pause, 120 + pause]
    found = starts(seconds, [PARIS] * 2 + [place] * 2, [[1, 0]] * 2 + [content] * 2)
    assert found == ([0, 2] if cut else [0])


@given(
    st.lists(st.sampled_from([0, 60, 1500, HOUR, 2 * HOUR, 9 * HOUR]), min_size=1), st.integers(0)
)
def test_a_sequence_resumed_at_any_cut_splits_alike(pauses, seed):
    random = np.random.default_rng(seed)
    columns = (
        np.cumsum(pauses),
        random.choice([PARIS, LYON, NOWHERE], len(pauses), p=[0.6, 0.1, 0.3]),
        random.normal(size=(len(pauses), 3)),
    )
    whole = starts(*columns)
    for index, start in enumerate(whole):
        assert [start + at for at in starts(*(c[start:] for c in columns))] == whole[index:]


def test_key_photos_are_clear_show_faces_and_differ():
    clarity, faces = np.array([0.8, 0.8, 0.79, 0.6, 0.1]), np.array([0, 1, 1, 0, 1])
    contents = np.eye(5)[[0, 1, 1, 2, 3]]
    assert key_photos(merit(clarity, faces, np.zeros(5)), contents, 3) == [1, 0, 3]
    assert sorted(key_photos(np.zeros(5), contents, 9)) == list(range(5))
