import numpy as np
import pytest
from scipy.spatial import distance
from scipy.stats import entropy
from sklearn.svm import SVC

from evaluation.baselines import colours
from evaluation.baselines.classifiers import (
    CATEGORIES,
    IndexClassifier,
    ssc_index,
    winner_takes_all,
)
from indexing.extractors.indexer import EXTRACTORS
from indexing.vocabulary import PLANES
from retrieval.scoring import measures


def histograms(*shape):
    return np.random.default_rng(0).dirichlet(np.full(shape[-1], 3), shape[:-1])


@pytest.mark.parametrize(
    ("measure", "reference"),
    [
        (measures.city_block, lambda x, y: np.minimum(x, y).sum()),
        (measures.euclidean, lambda x, y: 1 - distance.euclidean(x, y) / 2**0.5),
        (measures.cosine, lambda x, y: 1 - distance.cosine(x, y)),
        (measures.kullback_leibler, lambda x, y: -entropy(x, y)),
        (measures.symmetric_kullback_leibler, lambda x, y: -entropy(x, y) - entropy(y, x)),
    ],
)
def test_measures_agree_with_scipy(measure, reference):
    indexes = histograms(5, 3, 4)
    expected = [np.mean(list(map(reference, indexes[0], index))) for index in indexes]
    assert measures.similarity(indexes[:1], indexes, measure) == pytest.approx(expected, rel=0.03)


def test_integration_mixes_before_it_picks_the_nearest_example():
    local = np.eye(2)[[0, 1, 0], np.newaxis]
    by_class = np.eye(2)[[0, 1, 1], np.newaxis]
    assert measures.integrated(np.array([0, 1]), local, by_class).tolist() == [1, 1, 0.5]


def test_a_template_splits_a_cell_between_its_regions():
    maps = np.zeros((1, 7, 7, 1))
    maps[0, :, 3] = 1
    np.testing.assert_allclose(measures.GRID_4X4.index(maps)[0, :4, 0], [0, 2 / 7, 2 / 7, 0], 1e-6)


def test_the_classifier_is_an_svm_with_the_thesis_kernel():
    indexes = np.rint(histograms(40, 3, 4) * 255) / 255
    wanted = indexes[:, 0, 0] > 0.25
    vectors = (indexes / np.linalg.norm(indexes, axis=-1, keepdims=True)).reshape(40, -1)
    svm = SVC(C=100, kernel="poly", degree=2, gamma=1 / 3, coef0=1).fit(vectors, wanted)
    found = IndexClassifier.fit(indexes, np.transpose([wanted, ~wanted])).memberships(indexes)
    log_odds = np.log(found[:, 0] / found[:, 1])
    np.testing.assert_allclose(log_odds, 2 * svm.decision_function(vectors), atol=0.05)


def test_losers_get_nothing():
    assert winner_takes_all(np.array([[0.2, 0.5, 0.3]])).tolist() == [[0, 0.5, 0]]


@pytest.mark.parametrize("extractor", EXTRACTORS)
def test_the_shipped_class_indexes_know_a_pool_and_a_park(extractor):
    grids = np.zeros((2, len(PLANES), 7, 7), np.uint8)
    grids[0, PLANES.index("water/pool")] = 255
    grids[1, PLANES.index("foliage/green"), :3] = grids[1, PLANES.index("ground/grass"), 3:] = 255
    best = ssc_index(grids, extractor)[:, 0].argmax(axis=1)
    assert [CATEGORIES[number] for number in best] == ["pool", "park"]


@pytest.mark.parametrize(
    ("name", "rgb"),
    {
        "red": (230, 10, 20),
        "orange": (255, 140, 0),
        "green": (30, 160, 40),
        "blue": (20, 60, 220),
        "brown": (110, 60, 20),
        "black": (10, 20, 10),
        "grey": (128, 128, 128),
        "white": (250, 250, 245),
    }.items(),
)
def test_key_colours(name, rgb):
    pixels = np.full((8, 8, 3), (255, 255, 0), np.uint8)
    pixels[:2, 2:4] = rgb
    found = [colours.KEY_COLOURS[n] for n in colours.hsv_index(pixels).argmax(axis=1)]
    assert found == ["yellow", name, *["yellow"] * 14]


def test_colour_and_texture_each_count_half():
    red, blue = (np.full((4, 4, 3), rgb, np.uint8) for rgb in ((255, 0, 0), (0, 0, 255)))
    histograms = np.stack([colours.rgb_histogram(pixels) for pixels in (red, red, blue, blue)])
    textures = np.array([[0.0], [1], [0], [1]])
    scores = colours.colour_and_texture(np.array([0]), histograms, textures)
    assert scores == pytest.approx([1, 0.5, 0.5, 0], abs=1e-6)
