import io
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from rest_framework.test import APIClient

from albums import storage
from albums.media.read import read_media
from albums.models import Photo
from albums.photos.zips import FreeNames, safe_name
from tests.conftest import client_of
from tests.pictures import picture, run_jobs, upload
from tests.shared import CAMERA_FILES, needs_shared


@pytest.fixture
def album(api):
    photo = upload(api, picture(), "at home.jpg").json()
    made = api.post("/api/v1/albums", {"name": "Summer", "photos": [photo["id"]]}).json()
    return {"url": f"/api/v1/albums/{made['id']}", "photo": photo["id"]}


def share(api, album, **options):
    link = api.post(f"{album['url']}/links", options).json()
    return link, link["path"].replace("/s/", "/api/v1/shared/")


def unzip(reply):
    archive = zipfile.ZipFile(io.BytesIO(reply.getvalue()))
    return {name: archive.read(name) for name in archive.namelist()}


def send(url, content):
    file = io.BytesIO(content)
    file.name = "from a guest.jpg"
    return APIClient().post(f"{url}/photos", {"file": file}, format="multipart")


def test_a_guest_sees_the_album_and_nothing_else(api, album):
    private = upload(api, picture(2)).json()["id"]
    _, url = share(api, album)
    guest = APIClient()
    (tile,) = guest.get(f"{url}/photos").json()["results"]
    assert "home" not in str(tile)
    assert not {"lat", "lon", "make", "caption", "sha256"} & set(tile)
    assert guest.get(f"{url}/photos/{tile['id']}/preview").status_code == 200
    assert guest.get(f"{url}/photos/{private}/preview").status_code == 404
    assert guest.get(f"{url}/photos/{tile['id']}/original").status_code == 403
    assert guest.get(f"{url}/zip").status_code == 403
    assert send(url, picture(3)).status_code == 403


@pytest.mark.parametrize("ending", ["revoke", "expire", "hide", "trash", "disable"])
def test_access_ends_with_the_next_request(api, owner, album, ending):
    link, url = share(api, album)
    thumbnail = f"{url}/photos/{album['photo']}/thumbnail"
    assert APIClient().get(thumbnail).status_code == 200
    past = timezone.now() - timedelta(seconds=1)
    {
        "revoke": lambda: api.delete(f"/api/v1/links/{link['id']}"),
        "expire": lambda: api.patch(f"/api/v1/links/{link['id']}", {"expires_at": past}),
        "hide": lambda: owner.photos.update(hidden=True),
        "trash": lambda: api.delete(f"/api/v1/photos/{album['photo']}"),
        "disable": lambda: type(owner).objects.update(is_active=False),
    }[ending]()
    assert APIClient().get(thumbnail).status_code == 404


def test_a_password_guards_everything_and_a_new_one_locks_guests_out(api, album):
    link, url = share(api, album, password="open sesame")
    guest, thumbnail = APIClient(), f"{url}/photos/{album['photo']}/thumbnail"
    assert [guest.get(route).status_code for route in (url, thumbnail)] == [403, 403]
    assert guest.post(f"{url}/unlock", {"password": "open sesame "}).status_code == 204
    assert guest.get(thumbnail).status_code == 200
    api.patch(f"/api/v1/links/{link['id']}", {"password": "another"})
    assert guest.get(thumbnail).status_code == 403
    guesses = [guest.post(f"{url}/unlock", {"password": "guess"}).status_code for _ in range(11)]
    assert guesses == [400] * 10 + [429]


def test_the_cookie_of_an_unlocked_link_is_as_secure_as_a_session_s(api, album, settings):
    _, url = share(api, album, password="open sesame")
    settings.SESSION_COOKIE_SECURE = True
    reply = APIClient().post(f"{url}/unlock", {"password": "open sesame"})
    assert reply.cookies["unlocked"]["secure"]


def test_the_thumbnail_stands_in_for_the_preview_of_an_offline_photo(api, album):
    _, url = share(api, album)
    storage.path_of(Photo.objects.get().original).unlink()
    for client, base in (api, "/api/v1"), (APIClient(), url):
        preview, thumbnail = (
            client.get(f"{base}/photos/{album['photo']}/{name}")
            for name in ("preview", "thumbnail")
        )
        assert (preview.status_code, preview.getvalue()) == (200, thumbnail.getvalue())


def test_a_guest_pages_through_the_album(api, album):
    more = [upload(api, picture(seed)).json()["id"] for seed in (1, 2)]
    api.post(f"{album['url']}/photos", {"photos": more})
    _, url = share(api, album)
    first = APIClient().get(f"{url}/photos?limit=2").json()
    last = APIClient().get(f"{url}/photos?limit=2&cursor={first['next']}").json()
    assert {tile["id"] for tile in first["results"] + last["results"]} == {album["photo"], *more}
    assert (len(last["results"]), last["next"]) == (1, None)


@needs_shared
@pytest.mark.parametrize(
    "name", ["jpeg/gps_ne_nikon.jpg", "heic/iphone7_gps_west.heic", "video/android_h264_gps.mp4"]
)
def test_the_place_and_camera_are_in_nothing_that_a_guest_gets(api, album, name, tmp_path):
    content = (CAMERA_FILES / name).read_bytes()
    photo = upload(api, content, "Home in Paris.jpg").json()
    assert photo["lat"]
    api.post(f"{album['url']}/photos", {"photos": [photo["id"]]})
    link, url = share(api, album, download=True)
    guest, base = APIClient(), f"{url}/photos/{photo['id']}"
    routes = ["thumbnail", "preview", "original"] + ["video"] * (photo["kind"] == "video")
    guest.get(f"{base}/video")
    run_jobs()
    replies = [guest.get(f"{base}/{route}") for route in routes]
    zipped = unzip(guest.get(f"{url}/zip"))
    assert len(zipped) == 2
    assert "Paris" not in str([list(zipped), *(reply.headers for reply in replies)])
    for data in [*(reply.getvalue() for reply in replies), *zipped.values()]:
        (tmp_path / "file").write_bytes(data)
        metadata = read_media(tmp_path / "file").metadata
        assert (metadata.lat, metadata.make, metadata.model) == (None, "", "")
    api.patch(f"/api/v1/links/{link['id']}", {"originals": True})
    assert guest.get(f"{base}/original").getvalue() == content


def test_guests_photos_wait_for_approval_within_a_quota(api, album):
    known = upload(api, picture(5)).json()["id"]
    room = len(picture(4)) + len(picture(5)) + 10
    _, url = share(api, album, upload_quota_bytes=room)
    assert "not a photo" in send(url, b"text").json()["detail"]
    assert [send(url, picture(seed)).status_code for seed in (4, 5, 6)] == [204, 204, 400]
    assert APIClient().get(url).json()["count"] == 1
    waiting = [tile["id"] for tile in api.get(f"{album['url']}/approvals").json()["results"]]
    assert known in waiting
    api.post(f"{album['url']}/approvals", {"photos": waiting, "approve": True})
    assert APIClient().get(url).json()["count"] == 3


def test_a_guest_cannot_bring_a_photo_back_from_the_trash(api, album):
    _, url = share(api, album, upload_quota_bytes=10**6)
    api.delete(f"/api/v1/photos/{album['photo']}")
    assert send(url, picture()).status_code == 204
    assert APIClient().get(url).json()["count"] == 0
    assert len(api.post("/api/v1/search", {"trashed": True}).json()["results"]) == 1


def test_a_full_quota_does_not_tell_a_guest_which_files_the_owner_has(api, owner, album):
    _, url = share(api, album, upload_quota_bytes=10**6)
    api.patch(f"/api/v1/users/{owner.id}", {"quota_bytes": 1})
    known, unknown = send(url, picture()), send(url, picture(7))
    assert (known.status_code, known.json()) == (400, unknown.json())


def test_a_selection_downloads_as_a_zip_with_every_name_kept_apart(api, outsider):
    names = ["a.jpg", "A.JPG", "a 2.jpg", 'x";\r\n<b>.jpg']
    ids = [upload(api, picture(seed), name).json()["id"] for seed, name in enumerate(names)]
    assert client_of(outsider).post("/api/v1/downloads", {"photos": ids}).status_code == 404
    url = api.post("/api/v1/downloads", {"photos": ids}).json()["url"]
    files = unzip(api.get(url))
    assert sorted(files.values()) == sorted(picture(seed) for seed in range(4))
    assert len({name.lower() for name in files}) == 4
    assert not set("".join(files)) & set('"<>\r\n')


def test_a_live_photo_whose_clip_is_offline_is_still_in_the_zip(api, album):
    clip = {"sha256": "0" * 64, "size": 1, "name": "at home.mov"}
    Photo.objects.get().files.create(role="motion", **clip)
    files = unzip(api.get(f"{album['url']}/zip"))
    assert files.pop("at home.jpg") == picture()
    assert list(files) == ["Some photos are missing.txt"]


@given(st.lists(st.text(max_size=300) | st.sampled_from(["a.jpg", "a 2.jpg", "../a", "NUL.jpg"])))
def test_names_in_a_zip_are_distinct_and_stay_in_their_folder(names):
    free = FreeNames()
    claimed = [next(iter(free.claim({safe_name(name): b""}))) for name in names]
    assert len({name.lower() for name in claimed}) == len(names)
    for name in claimed:
        assert not set(name) & set("/\\\r\n\0:")
        assert name not in ("", ".", "..")
        assert len(name.encode()) <= 255
