"""Examples and explanations on made-up layouts."""

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from albums.models import Photo
from albums.visibility import listed_photos
from retrieval.memory.matrices import Matrices
from retrieval.memory.verdict import Verdict, all_of
from retrieval.memory.viewpoint import Library, Viewpoint
from retrieval.scoring.background import SAMPLE_SIZE
from tests.family import call, ids
from tests.pictures import indexed_photo, picture, run_jobs, upload

UPPER = np.repeat([[1], [1], [1], [0], [0], [0], [0]], 7, axis=1)
SHORE = {"sky/blue": UPPER, "water/river": 1 - UPPER}


def scores(user, **query):
    return {tile["id"]: tile["score"] for tile in call(user, "post", "search", query)["results"]}


def send_picture(api, content):
    body = {"file": SimpleUploadedFile("dropped.jpg", content)}
    return api.post("/api/v1/search/picture", body, format="multipart")


def test_not_this_removes_a_photo_and_sinks_its_like(owner):
    example = indexed_photo(owner, SHORE)
    cloudy, twin = (
        indexed_photo(owner, {"sky/cloudy": UPPER, "water/river": 1 - UPPER}) for _ in "ab"
    )
    indexed_photo(owner, {"sky/blue": UPPER[::-1], "water/river": 1 - UPPER[::-1]})
    query = {"examples": ids(example), "similar": "layout"}
    before = scores(owner, **query)
    assert list(before) == ids(example, twin, cloudy)
    after = scores(owner, not_examples=ids(cloudy), **query)
    assert list(after) == ids(example, twin)
    assert after[str(twin.id)] < before[str(twin.id)]


def test_a_dropped_picture_finds_its_like_and_is_not_kept(api, owner, settings):
    photos = [upload(api, picture(seed)).json()["id"] for seed in range(3)]
    run_jobs()
    files = set(settings.DATA_DIR.rglob("*"))
    token = send_picture(api, picture(1, format="PNG")).json()["picture"]
    assert next(iter(scores(owner, picture=token))) == photos[1]
    assert set(settings.DATA_DIR.rglob("*")) == files
    assert Photo.objects.count() == 3
    refusal = call(owner, "post", "search", {"picture": token[1:]}, status=400)
    assert "Choose it again" in refusal["detail"]
    assert send_picture(api, b"no picture").status_code == 400


def test_a_photos_own_layout_finds_it(owner):
    photo = indexed_photo(owner, SHORE)
    indexed_photo(owner, {"sky/blue": 1})
    segments = call(owner, "get", f"photos/{photo.id}/layout")
    assert [segment["concept"] for segment in segments] == ["water/river", "sky/blue"]
    terms = [{"concept": segment["concept"], "box": segment["box"]} for segment in segments]
    assert list(scores(owner, layout=[terms])) == ids(photo)


def test_an_explanation_gives_each_terms_truth_and_the_searchs_score(owner):
    photo = indexed_photo(owner, SHORE)
    layout = [[{"concept": "sky"}, {"concept": "building", "not": True}], [{"concept": "foliage"}]]
    why = call(owner, "post", f"photos/{photo.id}/explanation", {"layout": layout})
    (sky, no_building), (foliage,) = why["layout"]
    assert why["score"] == pytest.approx(scores(owner, layout=layout)[str(photo.id)])
    assert (sky["truth"], no_building["truth"], foliage["truth"]) == (why["score"], 1, 0)
    assert sky["cells"] == UPPER.tolist()
    assert len(why["segments"]) == 2


@pytest.mark.parametrize(
    ("term", "message"),
    [
        ({}, "either"),
        ({"word": "dog", "concept": "sky"}, "either"),
        ({"word": " "}, "blank"),
        ({"word": "dog"}, "classic"),
    ],
)
def test_a_term_that_cannot_be_served_says_why(owner, term, message):
    assert message in call(owner, "post", "search", {"layout": [[term]]}, status=400)["detail"]


@given(arrays(np.float32, (3, 8), elements=st.floats(0, 1, width=32)))
def test_parts_match_together_only_if_each_does(truths):
    combined = all_of([Verdict(truth) for truth in truths]).truth
    assert ((combined >= 0.5) == (truths >= 0.5).all(axis=0)).all()
    assert ((combined >= 0) & (combined <= 1)).all()


def test_a_users_library_follows_every_change_at_once(owner, outsider):
    first = indexed_photo(owner, {})
    assert Viewpoint(owner).library.tolist() == [0]
    indexed_photo(outsider, {})
    indexed_photo(owner, {})
    assert Viewpoint(owner).library.tolist() == [0, 2]
    listed_photos(owner).filter(id=first.id).update(hidden=True)
    assert Viewpoint(owner).library.tolist() == [2]


@given(st.integers(2001, 50_000))
def test_the_sample_of_a_large_library_seldom_changes_as_it_grows(size):
    def sample(count):
        row_ids = np.arange(1, count + 1)
        return Library(Matrices(None, None, row_ids, None, None, None), row_ids).sample

    samples = [sample(size + new) for new in range(0, size // 70, size // 700)]
    assert all(len(np.unique(each)) == SAMPLE_SIZE for each in samples)
    assert len({each.tobytes() for each in samples}) <= 2
