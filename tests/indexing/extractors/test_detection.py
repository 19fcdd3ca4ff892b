import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexing.extractors import classic
from indexing.extractors.aggregation import aggregate, make_grid
from indexing.extractors.detectors import favour_likeliest_child, hybrid_softmax, softmax
from indexing.extractors.reconciliation import reconcile, window_means
from indexing.vocabulary import CLASSES, presence_plane, share_planes

randoms = st.integers(0, 1000).map(np.random.default_rng)
sides = st.integers(3, 9)


@given(randoms, sides, sides, st.integers(1, 3))
def test_window_means_equal_plain_means(random, height, width, size):
    cells = random.random((height, width, 2))
    windows = np.lib.stride_tricks.sliding_window_view(cells, (size, size), axis=(0, 1))
    assert window_means(cells, size) == pytest.approx(windows.mean(axis=(-1, -2)))


@given(randoms, sides, sides)
def test_a_window_takes_the_most_confident_that_covers_it(random, height, width):
    maps = [softmax(random.normal(size=(height - n, width - n, 4))) for n in range(3)]
    reconciled = reconcile(maps)
    for y, x in np.ndindex(height, width):
        covering = [
            larger[top, left]
            for n, larger in enumerate(maps)
            for top, left in np.ndindex(larger.shape[:2])
            if top <= y <= top + n and left <= x <= left + n
        ]
        assert reconciled[y, x] == pytest.approx(max(covering, key=max))


@given(randoms, sides, sides)
def test_aggregation_is_the_mean_by_area(random, height, width):
    cells = random.random((height, width, 2))
    fine = cells.repeat(7, axis=0).repeat(7, axis=1).reshape(7, height, 7, width, 2)
    assert aggregate(cells) == pytest.approx(fine.mean(axis=(1, 3)), abs=1e-5)


@given(randoms, st.sampled_from(["sky", "water", "interior"]))
def test_favouring_a_child_leaves_its_parent_alone(random, parent):
    chances = softmax(random.normal(size=len(CLASSES)))
    before, after = (c[share_planes(parent)] for c in (chances, favour_likeliest_child(chances)))
    assert after.sum() == pytest.approx(before.sum())
    assert after[before.argmax()] > before.max()


def test_positive_outputs_silence_the_others():
    scores = np.array([[2.0, -1, -3], [1, 1, -1], [-1, -1, -1]])
    expected = [[1, 0, 0], [0.5, 0.5, 0], [1 / 3] * 3]
    assert hybrid_softmax(scores) == pytest.approx(np.array(expected))


@pytest.mark.parametrize(("bias", "expected"), [(20, 255), (0, 128), (-20, 0)])
def test_the_likeliest_cell_gets_the_photo_s_chance_of_people(bias, expected):
    shares = np.zeros((7, 7, len(CLASSES)), np.float32)
    shares[5, 2, CLASSES.index("people/figure")] = 0.1
    weights = {"people": np.zeros(4), "people_bias": np.array([bias])}
    people = make_grid(shares, np.ones(1), weights)[presence_plane("people")]
    assert people.sum() == people[5, 2] == pytest.approx(expected, abs=1)


@pytest.mark.parametrize(("turns", "angle"), [(0, 0), (1, 3)])
def test_stripes_excite_the_gabor_filter_of_their_scale_and_angle(turns, angle):
    wave = 128 + 100 * np.cos(2 * np.pi * classic.LOWEST_FREQUENCY * np.arange(240))
    pixels = np.rot90(np.tile(wave[:, None], (240, 1, 3)).astype(np.uint8), turns)
    features = classic.statistics(classic.block_moments(pixels).mean(axis=(0, 1)))
    assert features[:3] == pytest.approx([0.5, 100 / 255 / 2**0.5, 0], abs=0.01)
    assert features[classic.COLOUR_FEATURES :: 2].argmax() == angle
