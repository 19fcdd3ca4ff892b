import numpy as np
import pytest

from indexing.learning import discovery
from indexing.learning.discovery import BACKGROUND, discover, fuzzy_c_means
from indexing.row import to_int8


def photos(classes, seed=0):
    """Each class has its own two things, in rows 0 and 6, in front of what all photos show."""
    features = np.random.default_rng(seed).normal(0, 0.4, (len(classes), 7, 7, 8))
    features[:, 1:6, :, 7] += 2
    for photo, label in enumerate(classes):
        if label != BACKGROUND:
            features[photo, 0, :, 2 * label] += 3
            features[photo, 6, :, 2 * label + 1] += 3
    return to_int8(features)


def test_each_class_yields_its_own_things_and_not_the_common_backdrop():
    classes = np.tile([0, 1, 2, BACKGROUND], 10)
    found = discover(photos(classes), classes, clusters=2)
    assert list(found.patterns) == [0, 1, 2]
    things = set()
    for region in found.regions:
        shown = [photo for photo, _ in region.patches]
        assert len(set(shown)) == discovery.PATCHES and set(classes[shown]) == {region.label}
        [row] = {cell // 7 for _, cell in region.patches}
        things.add((region.label, row))
        unseen = region.detector.evidence(photos(classes, seed=1))
        assert (unseen[classes == region.label, row] > 0).mean() > 0.95
        assert (unseen[classes != region.label] > 0).mean() < 0.01
    assert things == {(label, row) for label in range(3) for row in (0, 6)}


def test_the_maps_are_shares_that_point_to_the_class():
    classes = np.tile([0, 1], 8)
    found, unseen = discover(photos(classes), classes, clusters=2), photos(classes, seed=1)
    lcp, dsr = found.lcp_maps(unseen), found.dsr_maps(unseen)
    np.testing.assert_allclose([lcp.sum(axis=-1), dsr.sum(axis=-1)], 1, 1e-5)
    assert (lcp[:, 0, 3].argmax(axis=-1) == classes).all()
    assert [found.regions[n].label for n in dsr[:, 0, 3].argmax(axis=-1)] == classes.tolist()


def test_patches_name_the_callers_photos_when_only_some_are_used(monkeypatch):
    monkeypatch.setattr(discovery, "MOST_PHOTOS", 12)
    classes = np.repeat([BACKGROUND, 2], 30)
    regions = discover(photos(classes), classes).regions
    assert {classes[photo] for region in regions for photo, _ in region.patches} == {2}
    assert max(region.photos for region in regions) <= 6


def test_lone_or_identical_photos_yield_nothing():
    classes = np.array([0, 1])
    assert discover(photos(classes), classes).regions == []
    assert discover(np.zeros((8, 7, 7, 4), np.int8), classes.repeat(4)).regions == []


@pytest.mark.parametrize(
    ("classes", "message"), [([], "two kinds"), ([0, 0], "two kinds"), (range(31), "at most 30")]
)
def test_too_few_or_too_many_classes_are_refused(classes, message):
    with pytest.raises(ValueError, match=message):
        discover(np.zeros((len(classes), 7, 7, 4), np.int8), np.array(classes))


def test_fuzzy_c_means_shares_a_point_that_lies_between():
    points = np.array([[-5.0]] * 20 + [[0.0]] + [[5.0]] * 20)
    memberships = fuzzy_c_means(points, 2, fuzziness=2)
    assert memberships[20] == pytest.approx([0.5, 0.5], abs=0.01)
    assert memberships[0].max() > 0.99 and memberships[0].argmax() != memberships[-1].argmax()
