from datetime import datetime, timedelta
from io import BytesIO

import numpy as np
import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from albums import storage
from albums.editing.changes import turn_box
from albums.editing.history.log import forget_old_edits
from albums.editing.models import Edit
from albums.media.pixels import orient_box, turned
from albums.media.types import Face
from albums.models import Photo
from albums.photos.annotations import tag_people
from tests.conftest import client_of
from tests.pictures import bare_photo, picture, run_jobs, upload


def patch(api, photo_id, **change):
    return api.patch(f"/api/v1/photos/{photo_id}", change)


def edit(api, photos, **change):
    return api.post("/api/v1/edits", {"ids": [photo.id for photo in photos], **change})


def undo(api, reply):
    return api.post(f"/api/v1/edits/{reply.json()['edit']}/undo")


def get(api, photo_id):
    return api.get(f"/api/v1/photos/{photo_id}").json()


def pixels(api, photo_id, kind):
    return np.asarray(Image.open(BytesIO(api.get(f"/api/v1/photos/{photo_id}/{kind}").getvalue())))


@pytest.fixture
def photo(api):
    return Photo.objects.get(id=upload(api, picture(taken="2019:08:21 15:00:00")).json()["id"])


def test_an_edit_of_everything_spares_the_original_and_is_undone(api, photo):
    before = get(api, photo.id)
    change = {"caption": "Crème <b>brûlée</b>", "rating": 4, "taken_local": "1975-06-01T08:30:00"}
    change |= {"utc_offset": "+05:45", "lat": 48.8584, "lon": 2.2945, "rotation": 90}
    reply = patch(api, photo.id, **change, keywords=["Été", " ete "], people=["Zoë"])
    after = reply.json()
    assert {name: after[name] for name in change} == change
    assert (after["keywords"], after["city"], after["date_source"]) == (["Été"], "Paris", "user")
    assert api.post("/api/v1/timeline", {}).json()["months"] == [{"month": "1975-06", "count": 1}]
    assert {"ete", "zoe", "paris"} <= set(Photo.objects.get().search_text.split("\n"))
    original = api.get(f"/api/v1/photos/{photo.id}/original").getvalue()
    assert original == picture(taken="2019:08:21 15:00:00")

    redo = undo(api, reply)
    assert get(api, photo.id) == before | {"revision": 2}
    assert Photo.objects.get().search_text == "photo.jpg"
    undo(api, redo)
    assert get(api, photo.id)["caption"] == change["caption"]


def test_adding_a_place_leaves_the_time(api, photo):
    moved = patch(api, photo.id, lat=35.66, lon=139.7).json()
    assert (moved["taken_local"], moved["utc_offset"]) == ("2019-08-21T15:00:00", None)
    assert (moved["date_source"], moved["city"]) == ("exif", "Tokyo")
    assert patch(api, photo.id, lat=None, lon=None).json()["country"] is None


def test_a_rotation_turns_pictures_and_faces_and_indexes_again(
    api, photo, django_capture_on_commit_callbacks
):
    run_jobs()
    tag_people(photo, [Face("Ann", (0.0, 0.1, 0.25, 0.5))])
    row = photo.indexes.get().id
    upright = {kind: pixels(api, photo.id, kind) for kind in ("thumbnail", "preview")}
    with django_capture_on_commit_callbacks(execute=True):
        after = patch(api, photo.id, rotate=90, add_people=["Bo"]).json()
    assert (after["width"], after["height"], after["revision"]) == (64, 96, 1)
    assert [person["box"] for person in after["people"]] == [[0.5, 0.0, 0.9, 0.25], None]
    for kind, image in upright.items():
        assert not storage.has_derived(photo.id, f"{kind}-0.jpg")
        assert np.abs(pixels(api, photo.id, kind) - np.rot90(image, -1).astype(int)).mean() < 6
    assert not after["indexed"]
    run_jobs()
    assert photo.indexes.get().id > row


@given(st.lists(st.integers(0, 1000), min_size=4, max_size=4), st.sampled_from([0, 90, 180, 270]))
def test_boxes_turn_as_pixels_do_and_turn_back(edges, degrees):
    box = [edge / 1000 for edge in edges]
    assert turn_box(box, degrees) == pytest.approx(orient_box(box, turned(1, degrees)))
    assert turn_box(turn_box(box, degrees), -degrees) == box


def test_what_cannot_be_rotated_stays_as_it_is(api, owner, photo):
    assert "offline" in edit(api, [photo, bare_photo(owner)], rotate=90).json()["detail"]
    storage.path_of(photo.original).unlink()
    assert "offline" in patch(api, photo.id, rotate=90).json()["detail"]
    assert (get(api, photo.id)["revision"], get(api, photo.id)["offline"]) == (0, True)


def test_a_shift_keeps_the_spacing_and_gives_no_date_to_the_undated(api, owner):
    times = [datetime(2019, 12, 31, 23), datetime(2020, 2, 28, 23), None]
    photos = [bare_photo(owner, taken_local=at, offset_minutes=60) for at in times]
    reply = edit(api, photos, shift_seconds=7200)
    shifted = [get(api, photo.id)["taken_local"] for photo in photos]
    assert shifted == ["2020-01-01T01:00:00", "2020-02-29T01:00:00", None]
    assert get(api, photos[0].id)["utc_offset"] == "+01:00"
    undo(api, reply)
    assert [Photo.objects.get(id=photo.id).taken_local for photo in photos] == times


def test_undo_leaves_later_edits_of_other_details(api, photo):
    first = patch(api, photo.id, add_keywords=["a", "b"])
    assert patch(api, photo.id, remove_keywords=["A"], caption="kept").json()["keywords"] == ["b"]
    undo(api, first)
    assert (get(api, photo.id)["keywords"], get(api, photo.id)["caption"]) == ([], "kept")
    Edit.objects.update(made_at=timezone.now() - timedelta(days=8))
    forget_old_edits()
    assert undo(api, first).status_code == 404


@pytest.mark.parametrize(
    "change",
    [
        {"lat": 10},
        {"lat": 10, "lon": None},
        {"lat": "nan", "lon": 1},
        {"lat": 91, "lon": 1},
        {"taken_local": "0001-01-01T00:00:00"},
        {"taken_local": "2020-02-30T00:00:00"},
        {"taken_local": "2020-01-01T00:00:00Z"},
        {"taken_local": 5},
        {"shift_seconds": 10**10},
        {"utc_offset": "+25:00"},
        {"rotation": 45},
        {"rotation": 90, "rotate": 90},
        {"keywords": ["\u200b"]},
        {"people": ["a\x00"]},
        {"captoin": "x"},
    ],
)
def test_a_bad_change_is_refused_whole(api, owner, change):
    photo = bare_photo(owner, taken_local=datetime(2020, 1, 1))
    reply = patch(api, photo.id, caption="lost", **change)
    assert reply.status_code == 400 and reply.json()["detail"]
    assert get(api, photo.id)["caption"] is None


def test_one_foreign_id_fails_the_whole_request(api, owner, outsider):
    mine, theirs = bare_photo(owner), bare_photo(outsider)
    assert edit(api, [mine, theirs], caption="x").status_code == 404
    marked = api.post("/api/v1/favourites", {"ids": [mine.id, theirs.id], "favourite": True})
    assert marked.status_code == 404
    assert not Photo.objects.exclude(caption="", favourites=None).exists()
    assert undo(client_of(outsider), edit(api, [mine], caption="x")).status_code == 404
