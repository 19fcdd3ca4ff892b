import hashlib
import io
import os
import signal
import time

import pytest
from PIL import Image
from rest_framework.test import APIClient

from albums import sandbox, storage
from albums.media.types import DecoderFailed
from albums.models import Photo
from tests.conftest import client_of
from tests.pictures import picture, upload


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_kept_byte_for_byte_and_shown_upright(api, format):
    content = picture(format=format, taken="2019:08:21 11:21:36", orientation=6)
    reply = upload(api, content)
    photo = reply.json()
    assert reply.status_code == 201
    assert (photo["width"], photo["height"]) == (64, 96)
    assert (photo["taken_local"], photo["utc_offset"]) == ("2019-08-21T11:21:36", None)
    assert storage.original_path(hashlib.sha256(content).hexdigest()).read_bytes() == content
    assert api.get(f"/api/v1/photos/{photo['id']}/original").getvalue() == content
    for rendition in ("thumbnail", "preview"):
        jpeg = api.get(f"/api/v1/photos/{photo['id']}/{rendition}").getvalue()
        assert Image.open(io.BytesIO(jpeg)).size == (64, 96)


def test_the_files_time_is_the_last_resort_for_a_date(api):
    assert upload(api, picture(1)).json()["taken_local"] is None
    photo = upload(api, picture(2), modified="2011-02-03T04:05:06").json()
    assert (photo["taken_local"], photo["date_source"]) == ("2011-02-03T04:05:06", "modified")


def test_equal_content_is_one_photo_for_its_owner_and_comes_back_from_the_trash(api):
    first = upload(api, picture(), "a.jpg").json()
    api.delete(f"/api/v1/photos/{first['id']}")
    assert api.post("/api/v1/search").json()["results"] == []
    again = upload(api, picture(), "b.jpg")
    assert (again.status_code, again.json()["id"]) == (200, first["id"])
    assert len(api.post("/api/v1/search").json()["results"]) == 1


def test_an_upload_does_not_reveal_that_someone_else_has_the_file(api, outsider):
    first = upload(api, picture(), "a.jpg").json()
    second = upload(client_of(outsider), picture(), "b.jpg")
    assert (second.status_code, second.json()["filename"]) == (201, "b.jpg")
    assert second.json()["id"] != first["id"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (picture(size=(640, 480))[:5000], "cut off"), (b"Dear all", "not a photo")],
    ids=["empty", "cut off", "text"],
)
def test_a_bad_file_gets_its_own_error_and_leaves_nothing(api, settings, content, cause):
    reply = upload(api, content)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert not Photo.objects.exists()
    assert not storage.original_path(hashlib.sha256(content).hexdigest()).exists()


def test_a_file_past_the_limit_is_refused(api, settings):
    settings.MAX_FILE_BYTES = 100
    assert "too large" in upload(api, picture()).json()["detail"]


@pytest.mark.parametrize("route", ["", "/thumbnail", "/preview", "/original"])
def test_someone_elses_photo_looks_like_one_that_does_not_exist(api, outsider, route):
    photo_id = upload(api, picture()).json()["id"]
    theirs = client_of(outsider).get(f"/api/v1/photos/{photo_id}{route}")
    missing = api.get(f"/api/v1/photos/{'0' * 8}-0000-0000-0000-{'0' * 12}{route}")
    assert (theirs.status_code, theirs.json()) == (404, missing.json())
    assert APIClient().get(f"/api/v1/photos/{photo_id}{route}").status_code == 401


def test_a_lost_thumbnail_is_made_again(api):
    url = f"/api/v1/photos/{upload(api, picture()).json()['id']}/thumbnail"
    before = api.get(url).getvalue()
    storage.remove_derived(Photo.objects.get().id)
    assert api.get(url).getvalue() == before


def test_an_original_can_be_read_in_ranges(api):
    url = f"/api/v1/photos/{upload(api, picture()).json()['id']}/original"
    reply = api.get(url, HTTP_RANGE="bytes=10-19")
    assert (reply.status_code, reply.getvalue()) == (206, picture()[10:20])


def test_a_decoder_that_crashes_or_hangs_fails_its_file_alone():
    with pytest.raises(DecoderFailed, match="crashed"):
        sandbox.run(os._exit, 11)
    with pytest.raises(DecoderFailed, match="too long"):
        sandbox.run(time.sleep, 60, seconds=0.2)
    assert sandbox.run(abs, -1) == 1


@pytest.mark.parametrize("pause", [0, 0.05, 0.5])
def test_decoding_goes_on_after_an_idle_decoder_is_killed(pause):
    os.kill(sandbox.run(os.getpid), signal.SIGKILL)
    time.sleep(pause)
    assert [sandbox.run(abs, -number) for number in range(4)] == [0, 1, 2, 3]
