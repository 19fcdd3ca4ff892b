import requests
from rest_framework.test import APIClient

from accounts.tokens import create_token
from albums.models import Job, Photo
from evaluation.library import PASSWORD
from tests.conftest import client_of
from tests.pictures import bare_photo, picture, upload


def test_a_disabled_user_is_out_at_once_and_keeps_their_photos(api, relative):
    browser = client_of(relative)
    script = APIClient(HTTP_AUTHORIZATION=f"Bearer {create_token(relative, 'script')[1]}")
    upload(browser, picture())
    api.patch(f"/api/v1/users/{relative.id}", {"is_active": False})
    assert [client.post("/api/v1/search").status_code for client in (browser, script)] == [401, 401]
    assert Photo.objects.get().owner == relative


def test_only_an_administrator_manages_users_and_one_always_remains(api, owner, relative):
    url = f"/api/v1/users/{owner.id}"
    assert client_of(relative).patch(url, {"is_admin": False}).status_code == 403
    assert api.patch(url, {"is_admin": False}).status_code == 400


def test_a_quota_stops_new_files_but_not_known_ones(api, owner):
    upload(api, picture(1))
    api.patch(f"/api/v1/users/{owner.id}", {"quota_bytes": len(picture(1)) + 10})
    assert "quota" in upload(api, picture(2)).json()["detail"]
    assert upload(api, picture(1)).status_code == 200
    assert api.get("/api/v1/usage").json()["used_bytes"] == len(picture(1))


def test_the_queue_lists_failures_without_naming_others_photos(api, owner, relative):
    for user in (owner, relative):
        Job.objects.create(kind="index", photo=bare_photo(user), error="Broken.")
    failures = api.get("/api/v1/queue").json()["failures"]
    assert {f["owner"]: f["filename"] for f in failures} == {"owner": "photo.jpg", "relative": None}
    mine = client_of(relative).post("/api/v1/queue/retry").json()
    assert (mine["failed"], mine["waiting"]) == (0, [{"kind": "index", "count": 1}])
    assert api.get("/api/v1/queue").json()["failed"] == 1


def test_replies_are_private_and_scripts_are_confined(api):
    photo = upload(api, picture(), "page.html").json()
    original = api.get(f"/api/v1/photos/{photo['id']}/original")
    assert original["Content-Type"] == "image/jpeg"
    for reply in (api.get("/"), api.post("/api/v1/search"), original):
        assert "private" in reply["Cache-Control"]
        assert reply["X-Content-Type-Options"] == "nosniff"
        assert "default-src 'self'" in reply["Content-Security-Policy"]
        assert "unsafe" not in reply["Content-Security-Policy"]


def sign_in_through(library, host, scheme):
    headers = {"Host": host, "Origin": f"{scheme}://{host}", "X-Forwarded-Proto": scheme}
    url = f"{library.url}/api/v1/session"
    cookie = requests.get(url, headers=headers).headers["Set-Cookie"].split(";")[0]
    headers |= {"Cookie": cookie, "X-CSRFToken": cookie.split("=")[1]}
    return requests.post(url, json={"username": "owner", "password": PASSWORD}, headers=headers)


def test_a_phone_on_the_home_network_can_sign_in(library):
    library.add_user("owner")
    reply = sign_in_through(library.start("--no-worker"), "attic.local:8000", "http")
    assert reply.ok
    assert "Secure" not in reply.headers["Set-Cookie"]


def test_behind_an_https_proxy(library):
    library.environment["TESSERA_URL"] = "https://photos.example.org"
    library.add_user("owner")
    library.run("check", "--deploy", "--fail-level", "WARNING")
    reply = sign_in_through(library.start("--no-worker"), "photos.example.org", "https")
    assert reply.ok
    assert reply.headers["Set-Cookie"].count("Secure") == 2
    assert "Strict-Transport-Security" in reply.headers
    plain = requests.get(library.url, allow_redirects=False)
    assert plain.headers["Location"] == "https://photos.example.org/"
    other_host = {"Host": "other.example.org", "X-Forwarded-Proto": "https"}
    assert requests.get(f"{library.url}/api/v1/session", headers=other_host).status_code == 400
