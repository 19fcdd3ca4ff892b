from datetime import datetime, timedelta

import numpy as np
import pytest

from retrieval.search import paging
from tests.pictures import bare_photo, indexed_photo

TOP, BOTTOM = [0, 0, 1, 3 / 7], [0, 4 / 7, 1, 1]
UPPER = np.repeat([[1], [1], [1], [0], [0], [0], [0]], 7, axis=1)
SKY = [[{"concept": "sky"}]]


def search(api, **query):
    reply = api.post("/api/v1/search", query)
    assert reply.status_code == 200, reply.json()
    return reply.json()


def names(api, **query):
    return [tile["filename"] for tile in search(api, **query)["results"]]


def every_page(api, **query):
    found, cursor = [], None
    while True:
        page = search(api, cursor=cursor, **query)
        found += [tile["id"] for tile in page["results"]]
        if not (cursor := page["next"]):
            return found


@pytest.fixture
def scenes(owner):
    indexed_photo(owner, {"sky/blue": UPPER, "water/pool": UPPER[::-1]}, filename="pool")
    indexed_photo(owner, {"sky/blue": UPPER * 0.4, "sky/cloudy": UPPER * 0.4}, filename="field")
    indexed_photo(owner, {"water/pond": UPPER, "sky/blue": UPPER[::-1]}, filename="upside down")


def test_and_or_and_not(api, scenes):
    sky, water = {"concept": "sky", "box": TOP}, {"concept": "water", "box": BOTTOM}
    assert names(api, layout=[[sky]]) == ["pool", "field"]
    assert names(api, layout=[[sky, water]]) == ["pool"]
    assert names(api, layout=[[sky, water | {"not": True}]]) == ["field"]
    either = [[sky, water], [{"concept": " Water/Pond", "box": TOP}]]
    assert sorted(names(api, layout=either)) == ["pool", "upside down"]


def test_no_match_is_empty_unless_everything_is_ranked(api, scenes):
    assert search(api, layout=[[{"concept": "building"}]]) == {"results": [], "next": None}
    assert len(names(api, layout=[[{"concept": "building"}]], min_score=0)) == 3


def test_results_follow_uploads_and_deletions(api, owner):
    assert names(api, layout=SKY) == []
    photo = indexed_photo(owner, {"sky/blue": 1})
    assert names(api, layout=SKY) == ["photo.jpg"]
    api.delete(f"/api/v1/photos/{photo.id}")
    assert names(api, layout=SKY) == []
    api.post(f"/api/v1/photos/{photo.id}/restore")
    assert names(api, layout=SKY) == ["photo.jpg"]
    photo.delete()
    assert names(api, layout=SKY) == []


@pytest.mark.parametrize("limit", [1, 4, 100])
@pytest.mark.parametrize("most_ids", [5, 5000])
def test_pages_hold_each_visible_match_once_and_in_order(
    api, owner, outsider, limit, most_ids, monkeypatch
):
    monkeypatch.setattr(paging, "MOST_IDS_IN_SQL", most_ids)
    random = np.random.default_rng(limit)
    mine = []
    for _ in range(70):
        user = owner if random.random() < 0.25 else outsider
        share = random.choice([0, 0.6, 0.8, 1])
        at = datetime(2020, 1, 1) + timedelta(days=int(random.integers(4)))
        photo = indexed_photo(user, {"sky/blue": share}, timeline_at=at)
        if user == owner and share:
            mine.append((share, len(mine), at, str(photo.id)))
    by_score = [photo[3] for photo in sorted(mine, reverse=True)]
    by_date = [photo[3] for photo in sorted(mine, key=lambda photo: photo[2:], reverse=True)]
    assert every_page(api, layout=SKY, limit=limit) == by_score
    assert every_page(api, layout=SKY, limit=limit, order="date") == by_date


def test_the_timeline_goes_by_the_local_day(api, owner):
    for at in ("1919-05-01T12:00", "2019-08-31T23:59:59", "2019-09-01T00:00"):
        bare_photo(owner, timeline_at=datetime.fromisoformat(at), filename=at[:10])
    assert names(api) == ["2019-09-01", "2019-08-31", "1919-05-01"]
    assert names(api, taken_from="2019-08-01", taken_to="2019-08-31") == ["2019-08-31"]
    months = api.post("/api/v1/timeline").json()["months"]
    assert months == [{"month": month, "count": 1} for month in ("2019-09", "2019-08", "1919-05")]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"layout": [[{"concept": "sky"}, {"concept": "skyy"}]]}, "layout[0][1].concept: There is"),
        ({"layout": [[{"concept": "grass"}]]}, "Did you mean ground/grass?"),
        ({"layout": [[{"concept": "sky", "box": [0, 0, 1]}]]}, "layout[0][0].box: A box is four"),
        ({"layout": [[{"concept": "sky", "box": [0, 0, 100, 33]}]]}, "from 0 to 1"),
        ({"layout": [[{"concept": "sky", "box": [1, 0, 0, 1]}]]}, "Left must be less"),
        ({"layout": [[{"concept": "sky", "nto": True}]]}, "layout[0][0]: Unknown key 'nto'"),
        ({"layout": [SKY[0], []]}, "layout[1]: This list may not be empty"),
        ({"layout": SKY[0]}, "layout[0]: Expected a list"),
        ({"layout": SKY * 17}, "no more than 16"),
        ({"limit": 1001}, "limit:"),
        ({"cursor": "abc"}, "cursor:"),
        ([], "Expected a dictionary"),
    ],
)
def test_a_malformed_query_names_the_term_and_the_cause(api, query, message):
    reply = api.post("/api/v1/search", query)
    assert reply.status_code == 400
    assert message in reply.json()["detail"]


def test_a_body_that_is_too_deep_or_too_large_is_refused(api):
    def status(body):
        return api.post("/api/v1/search", body, content_type="application/json").status_code

    assert status("[" * 100_000) == 400
    assert status(" " * 10_000_000 + "{}") == 413


@pytest.mark.parametrize("last_day", ["2020-01-31", "2020-12-31"])
def test_a_short_span_of_dates_pages_like_a_long_one(api, owner, outsider, last_day):
    for name, share in zip("abc", (0.9, 0.8, 0.7), strict=True):
        indexed_photo(owner, {"sky/blue": share}, filename=name)
    indexed_photo(owner, {"sky/blue": 1}, timeline_at=datetime(2019, 1, 1))
    indexed_photo(outsider, {"sky/blue": 1})
    query = {"layout": SKY, "taken_from": "2020-01-01", "taken_to": last_day, "limit": 2}
    assert names(api, **query) == ["a", "b"]
    assert names(api, **query, cursor=search(api, **query)["next"]) == ["c"]
