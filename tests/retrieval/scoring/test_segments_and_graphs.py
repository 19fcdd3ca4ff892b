import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluation.baselines.visual_events import VisualEvents
from indexing.vocabulary import CLASSES, LABELS, PLANES
from retrieval.scoring.graphs import Graphs, describe, generalise, photo_graph
from retrieval.scoring.same_layout import layout_similarity
from retrieval.scoring.segments import segment

KEY = {
    "b": "sky/blue",
    "c": "sky/cloudy",
    "g": "ground/grass",
    "s": "ground/sand",
    "w": "water/pool",
    "l": "water/pond",
    "t": "foliage/green",
    "F": "people/face",
    "P": "people/figure",
    ".": "none",
}


def drawn(*rows):
    """A grid from seven rows of KEY's letters. A single letter fills its row."""
    grid = np.zeros((len(PLANES), 7, 7), np.uint8)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row if len(row) == 7 else row * 7):
            grid[PLANES.index(KEY[letter]), y, x] = 255
            grid[PLANES.index("has:people"), y, x] = 255 * (letter in "FP")
    return grid


def random_grids(seed, count):
    """Patches of soft detections, rounded as the index rounds them."""
    random = np.random.default_rng(seed)
    shares = random.dirichlet(np.full(len(CLASSES), 0.05), (count, 3, 3))
    shares = shares.repeat(3, axis=1).repeat(3, axis=2)[:, :7, :7].transpose(0, 3, 1, 2)
    grids = np.full((count, len(PLANES), 7, 7), 255, np.uint8)
    grids[:, : len(CLASSES)] = np.rint(shares * 255)
    return grids


def planes(*grids):
    return np.stack(grids, axis=-1).reshape(len(PLANES), 49, -1)


BEACH, LAWN, UPSIDE_DOWN = drawn(*"bbbssss"), drawn(*"bbbgggg"), drawn(*"ssssbbb")
SWIMMER = drawn("..PPP..", "..PPP..", "..PPP..", *"wwww")
NOTHING = drawn(*".......")
seeds = st.integers(0, 10**6)
quick = settings(max_examples=25, deadline=None, derandomize=True)


def test_segments_come_largest_first_with_their_boxes():
    assert [(s.concept, s.box, s.size, s.certainty) for s in segment(BEACH)] == [
        ("ground/sand", (0, 3 / 7, 1, 1), 4 / 7, 1),
        ("sky/blue", (0, 0, 1, 3 / 7), 3 / 7, 1),
    ]


def test_blue_and_cloud_are_one_sky_but_grass_and_sand_stay_apart():
    found = segment(drawn(*"bcgggss"))
    assert [s.concept for s in found] == ["ground/grass", "ground/sand", "sky"]


def test_a_speck_is_dropped_but_a_far_off_person_is_kept():
    found = segment(drawn("bbtbbbb", *"bbb", "sssPsss", *"ss"))
    assert [s.concept for s in found] == ["sky/blue", "ground/sand", "people"]
    assert found[-1].box == (3 / 7, 4 / 7, 4 / 7, 5 / 7)


def test_an_unsure_photo_has_no_segments():
    assert segment(np.full((len(PLANES), 7, 7), 255 // len(CLASSES), np.uint8)) == []
    assert segment(np.zeros((len(PLANES), 7, 7), np.uint8)) == []


@quick
@given(seeds)
def test_segments_never_overlap_and_fit_the_canvas(seed):
    found = segment(random_grids(seed, 1)[0])
    assert np.max(sum(s.cells.astype(int) for s in found)) <= 1
    for s in found:
        left, top, right, bottom = s.box
        assert 0 <= left < right <= 1 and 0 <= top < bottom <= 1
        assert s.concept in LABELS and 0 < s.certainty <= 1


def test_an_event_generalises_what_differs_between_its_examples():
    event = generalise([photo_graph(BEACH), photo_graph(LAWN)])
    assert event["ground/sand",] == 0.5
    assert event["ground",] == event["sky/blue", "above", "ground"] == 1
    assert ("sky/blue", "below", "ground") not in event


def test_graphs_match_by_arrangement_and_by_kinship():
    photos = Graphs(np.stack([BEACH, UPSIDE_DOWN, LAWN, drawn(*"bbbllll"), NOTHING]))
    same, upside_down, sibling, cousin, nothing = photos.match(generalise([photo_graph(BEACH)]))
    assert same == pytest.approx(1)
    assert same > sibling > cousin > nothing == 0
    assert same > upside_down


def test_describe_says_what_the_examples_share():
    by_trees = drawn("ttPPP..", "ttPPP..", "..PPP..", *"wwww")
    assert describe([SWIMMER, SWIMMER, by_trees]) == ["pool below people"]
    assert describe([BEACH, LAWN]) == ["blue sky above ground"]


def test_describe_says_nothing_where_nothing_is_shared():
    assert describe([]) == describe([NOTHING]) == describe([BEACH, SWIMMER]) == []


def test_visual_events_rank_the_like_photo_first():
    moved = drawn(".PPP...", ".PPP...", ".PPP...", *"wwww")
    relevance = VisualEvents(np.stack([SWIMMER, moved, BEACH])).relevance(np.array([0]))
    assert 1 >= relevance[0] > relevance[1] > 0.7 > 0.2 > relevance[2]


def test_the_same_layout_matches_and_the_same_things_elsewhere_do_not():
    same, sibling, upside_down = layout_similarity(planes(BEACH, LAWN, UPSIDE_DOWN), [BEACH])
    assert same == pytest.approx(1)
    assert same > sibling > 0.5 > upside_down


@quick
@given(seeds)
def test_several_layouts_score_as_the_nearest_of_them(seed):
    grids = random_grids(seed, 6)
    truth = layout_similarity(planes(*grids), grids[:3])
    each = [layout_similarity(planes(*grids), [grid]) for grid in grids[:3]]
    np.testing.assert_allclose(truth, np.max(each, axis=0))
    assert truth[:3].min() > 0.99 and truth.min() >= 0 and truth.max() <= 1


def test_shares_that_round_to_over_a_whole_cell_do_not_wrap():
    grid = np.zeros((len(PLANES), 7, 7), np.uint8)
    grid[[PLANES.index("sky/blue"), PLANES.index("sky/cloudy")]] = 128
    assert layout_similarity(planes(grid), [grid])[0] > 0.99


def test_layout_similarity_of_an_empty_library_or_a_blank_example():
    assert layout_similarity(planes(BEACH)[..., :0], [BEACH]).shape == (0,)
    assert layout_similarity(planes(BEACH), [np.zeros_like(BEACH)])[0] == 0


def test_the_classic_extractor_matches_at_a_lower_overlap():
    half_alike = planes(drawn(*"bbb...."))
    by_default, on_classic = (
        layout_similarity(half_alike, [BEACH], extractor)[0] for extractor in ("siglip2", "classic")
    )
    assert by_default < 0.5 < on_classic
