from datetime import datetime, timedelta

import pytest

from albums.editing.models import Look
from retrieval.moments import summaries
from tests.pictures import bare_photo, indexed_photo


def at(time, minutes=0):
    return dict.fromkeys(("taken_local", "timeline_at"), time + timedelta(minutes=minutes))


def outing(owner, time, count, **fields):
    return [bare_photo(owner, **at(time, minute), **fields) for minute in range(count)]


@pytest.mark.parametrize(("stretch", "limit"), [(1500, 50), (1500, 1), (9, 50), (9, 1)])
def test_pages_hold_each_moment_once(api, owner, outsider, monkeypatch, stretch, limit):
    monkeypatch.setattr(summaries, "STRETCH", stretch)
    for day, count in enumerate([5, 1, 2, 7, 3, 3, 3, 4], start=1):
        outing(owner, datetime(2020, 5, day, 12), count)
    outing(outsider, datetime(2020, 5, 1, 12), 5)
    outing(owner, datetime(2020, 5, 2, 12), 5, hidden=True)
    found, page = [], {"limit": limit}
    while page.get("before", True):
        reply = api.get("/api/v1/moments", page).json()
        found += reply["results"]
        page["before"] = reply["next"]
    assert [(m["start"][:10], m["count"]) for m in found] == [
        ("2020-05-08", 4),
        ("2020-05-04", 7),
        ("2020-05-01", 5),
    ]
    span = {name: found[1][name] for name in ("start", "end")}
    assert api.get("/api/v1/moments/summary", span).json() == found[1]
    assert len(api.get("/api/v1/moments/photos", span).json()["results"]) == 7


def test_a_moment_is_named_for_its_place_and_led_by_a_clear_face(api, owner):
    place = {"city": "Lyon", "region": "Rhône", "country": "France"}
    photos = []
    for minute, (face, clarity) in enumerate([(1, 0.1), (1, 0.7), (0, 0.8), (0, 0.3)]):
        shares, time = {"has:people/face": face}, at(datetime(2020, 5, 1), minute)
        photos.append(indexed_photo(owner, shares, **time, **place))
        Look.objects.create(photo=photos[-1], fingerprint=b"", clarity=clarity)
    (moment,) = api.get("/api/v1/moments").json()["results"]
    assert (moment["title"], moment["highlights"][0]["id"]) == ("Lyon", str(photos[1].id))


def test_files_that_were_only_copied_together_are_no_moment(api, owner):
    outing(owner, datetime(2019, 5, 1), 4, date_source="modified")
    for _ in range(4):
        bare_photo(owner, **at(datetime(2020, 5, 1)), date_source="modified")
    [moment] = api.get("/api/v1/moments").json()["results"]
    assert moment["start"].startswith("2019")
    assert api.get("/api/v1/moments/on-this-day?day=2024-05-01").json() == [moment]


def test_on_this_day_goes_by_the_local_day_of_earlier_years(api, owner, outsider):
    outing(owner, datetime(2019, 3, 5, 23, 58), 4)
    outing(owner, datetime(1919, 3, 5), 1)
    outing(owner, datetime(2024, 3, 5), 1)
    outing(outsider, datetime(2010, 3, 5), 1)
    bare_photo(owner, timeline_at=datetime(2015, 3, 5))
    years = api.get("/api/v1/moments/on-this-day?day=2024-03-05").json()
    assert [(year["start"][:4], year["count"]) for year in years] == [("2019", 2), ("1919", 1)]


def test_an_empty_library_and_the_ends_of_time_have_no_moments(api):
    assert api.get("/api/v1/moments?before=0001-01-01").json() == {"results": [], "next": None}
    assert api.get("/api/v1/moments/on-this-day?day=9999-12-31").json() == []
    assert api.get("/api/v1/moments/summary?start=0001-01-01&end=9999-12-31").status_code == 404
    assert api.get("/api/v1/moments?before=soon").status_code == 400


@pytest.mark.parametrize("change", [{"shift_seconds": 40 * 86400}, {"taken_local": "2021-03-04"}])
def test_a_moment_follows_its_photos_to_their_new_date(api, owner, change):
    photos = outing(owner, datetime(2020, 5, 1, 12), 6)
    (moment,) = api.get("/api/v1/moments").json()["results"]
    span = {name: moment[name] for name in ("start", "end")}
    assert api.post("/api/v1/edits", {"ids": [p.id for p in photos], **change}).status_code < 300
    assert api.get("/api/v1/moments/summary", span).status_code == 404
    moved = api.get("/api/v1/moments/summary", span | {"follow": moment["ends"]}).json()
    span = {name: moved[name] for name in ("start", "end")}
    assert moved["count"] == api.get("/api/v1/moments/summary", span).json()["count"] == 6
