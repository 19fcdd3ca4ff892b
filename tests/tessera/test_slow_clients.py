"""A real server, and clients that send in chunks, fall silent or stop reading."""

import json
import selectors
import socket
from contextlib import ExitStack

import pytest
import requests

from albums.api.request_bodies import CROWD
from common.request_turns import WORKING_AT_ONCE
from evaluation.library import scratch_library, wait_until
from tessera.slow_clients import MOST_DOWNLOADS
from tests.pictures import picture
from tests.proxy import needs_nginx, nginx_before

PIECE = {"Content-Type": "application/offset+octet-stream", "Upload-Offset": "0"}
FORM = {"Content-Type": "multipart/form-data; boundary=x"}
JSON = {"Content-Type": "application/json"}
# More than there are turns, and than PostgreSQL's pool has connections.
MANY = WORKING_AT_ONCE + 12


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with scratch_library(tmp_path_factory.mktemp("slow")) as library:
        api = library.add_user("owner")
        library.start("--no-worker")
        yield api
        assert "Traceback" not in library.log


def form(content):
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.jpg"\r\n\r\n'
    return head + content + b"\r\n--x--\r\n"


def chunks(content):
    return (content[at : at + 1000] for at in range(0, len(content), 1000))


def begin(api, size):
    begun = api.post("uploads", headers={"Upload-Length": str(size)})
    return begun.headers["Location"].removeprefix("/api/v1/")


def start_request(api, method, url, headers, body=b""):
    headers = {"Host": "127.0.0.1", "Authorization": api.headers["Authorization"], **headers}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    connection = socket.create_connection(("127.0.0.1", api.library.port), timeout=100)
    connection.sendall(f"{method} /api/v1/{url} HTTP/1.1\r\n{lines}\r\n".encode() + body)
    return connection


def still_serves(api, seed):
    assert api.post("search", json={}).ok
    assert api.post("photos", files={"file": ("a.jpg", picture(seed))}).status_code == 201


def test_silent_uploads_keep_nobody_waiting_and_may_go_on(api):
    body = form(picture(1))
    with ExitStack() as held:
        headers = FORM | {"Content-Length": len(body)}
        silent = [
            held.enter_context(start_request(api, "POST", "photos", headers, body[:100]))
            for _ in range(MANY)
        ]
        still_serves(api, 2)
        silent[0].sendall(body[100:])
        assert silent[0].recv(12) == b"HTTP/1.1 201"


def test_in_a_crowd_the_silent_are_sent_away(api):
    with ExitStack() as held, selectors.DefaultSelector() as crowd:
        for _ in range(CROWD + 20):
            silent = start_request(api, "POST", "search", JSON | {"Content-Length": 9})
            crowd.register(held.enter_context(silent), selectors.EVENT_READ)
        still_serves(api, 3)
        (first, _), *_ = crowd.select(60)
        reply_until_closed = first.fileobj.makefile("rb").read()
        assert reply_until_closed.startswith(b"HTTP/1.1 408") and b"cut off" in reply_until_closed
    still_serves(api, 8)


def test_downloads_that_nobody_reads_keep_nobody_waiting(api):
    photo = api.post("photos", files={"file": ("a.jpg", picture(4) + bytes(2**26))}).json()
    original = f"photos/{photo['id']}/original"
    zip_url = api.post("downloads", json={"photos": [photo["id"]]}).json()["url"]
    with ExitStack() as held:
        for url in [zip_url.removeprefix("/api/v1/")] * MANY + [original] * (MOST_DOWNLOADS - MANY):
            assert held.enter_context(start_request(api, "GET", url, {})).recv(12).endswith(b"200")
        still_serves(api, 5)
        assert api.get(f"photos/{photo['id']}/thumbnail").ok
        assert "too many downloads" in api.get(original).json()["detail"]
    wait_until(lambda: api.get(original, headers={"Range": "bytes=0-999999"}).ok, 60)


def test_half_a_form_adds_nothing(api):
    body, before = form(picture(6)), api.get("status").json()["photos"]
    headers = FORM | {"Content-Length": len(body) + 99}
    with start_request(api, "POST", "photos", headers, body) as connection:
        connection.shutdown(socket.SHUT_WR)
        assert b" 201 " not in connection.recv(99)
    assert api.get("status").json()["photos"] == before


@pytest.fixture(params=["direct", pytest.param("nginx", marks=needs_nginx)])
def send(request, api):
    with ExitStack() as running:
        base = api.library.url
        if request.param == "nginx":
            base = running.enter_context(nginx_before(api.library))
        client = running.enter_context(requests.Session())
        client.trust_env, client.headers = False, api.headers
        yield lambda method, url, body, headers: client.request(
            method, f"{base}/api/v1/{url}", data=chunks(body), headers=headers
        )


def test_bodies_may_come_in_chunks(api, send):
    content = picture(7) + bytes(600_000)
    url = begin(api, len(content))
    assert send("PATCH", url, content, PIECE).headers["Upload-Offset"] == str(len(content))
    photo_id = api.get(url).json()["photo"]["id"]
    assert api.get(f"photos/{photo_id}/original").content == content
    assert send("POST", "photos", form(content), FORM).json()["id"] == photo_id
    assert send("POST", "albums", b'{"name": "Trip"}', JSON).json()["name"] == "Trip"


def test_chunks_get_past_no_limit(api, send):
    assert send("PATCH", begin(api, 10), bytes(11), PIECE).status_code == 413
    long = json.dumps({"name": "x" * 2_622_000}).encode()
    assert send("POST", "albums", long, JSON).status_code == 413
    album = api.post("albums", json={"name": "Party"}).json()
    link = api.post(f"albums/{album['id']}/links", json={"upload_quota_bytes": 1000}).json()
    url = link["path"].replace("/s/", "shared/") + "/photos"
    assert "no room" in send("POST", url, form(bytes(9000)), FORM).json()["detail"]
