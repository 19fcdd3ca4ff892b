"""Chromium, a real nginx, and a server that is killed in the middle of an upload."""

import hashlib
import os

import psutil
import pytest
from playwright.sync_api import expect

from evaluation.library import wait_until
from tests.browser.conftest import sign_in
from tests.browser.test_upload import pick
from tests.pictures import picture
from tests.proxy import needs_nginx, nginx_before, requests_seen
from tests.takeout import write

pytestmark = needs_nginx


@pytest.fixture
def api(library):
    api = library.add_user("owner")
    library.start("--no-worker")
    return api


def kill(library):
    for process in [*psutil.Process(library.server.pid).children(), library.server]:
        process.kill()
    library.stop()


def test_uploads_go_on_where_they_stopped_after_a_restart(library, api, new_page, tmp_path):
    large = picture(1) + os.urandom(20 * 2**20)
    paths = write(tmp_path / "photos", {"large.jpg": large, "small.jpg": picture(2)})
    with nginx_before(library) as url:
        page = sign_in(new_page(url), "owner")
        page.goto("/")
        expect(page.get_by_text("Add your first photos")).to_be_visible()
        devtools = page.context.new_cdp_session(page)
        line = {"offline": False, "latency": 0, "downloadThroughput": -1}
        devtools.send("Network.emulateNetworkConditions", line | {"uploadThroughput": 2**21})
        pick(page, paths[:1])
        wait_until(lambda: any(upload["offset"] for upload in api.get("uploads").json()))
        kill(library)
        pick(page, paths[1:])

        def refused():
            return {method for method, _, status, _ in requests_seen(library) if status == "502"}

        wait_until(lambda: refused() >= {"HEAD", "POST"})
        panel = page.get_by_role("region", name="Upload")
        expect(panel).to_contain_text("The server is not answering")
        devtools.send("Network.emulateNetworkConditions", line | {"uploadThroughput": -1})
        library.start("--no-worker")
        expect(panel).to_contain_text("Upload finished", timeout=90_000)
        expect(panel.get_by_text("2 added", exact=True)).to_be_visible()

    seen = requests_seen(library)
    assert [line[:2] for line in seen].count(["POST", "/api/v1/uploads"]) == 1
    [offset] = [line[3] for line in seen if (line[0], line[2]) == ("PATCH", "204")]
    assert int(offset) > 0 and api.get("uploads").json() == []
    tiles = {tile["filename"]: tile for tile in api.post("search", json={}).json()["results"]}
    stored = api.get(f"photos/{tiles['large.jpg']['id']}/original").content
    assert hashlib.sha256(stored).digest() == hashlib.sha256(large).digest()


def test_a_proxy_that_refuses_the_size_is_named(library, api, new_page, tmp_path):
    files = {f"{size}.jpg": picture(size) + bytes(size * 2**20) for size in (0, 2, 17)}
    with nginx_before(library, "proxy_set_header Host $http_host;") as url:
        page = sign_in(new_page(url), "owner")
        page.goto("/")
        pick(page, write(tmp_path / "photos", files))
        panel = page.get_by_role("region", name="Upload")
        expect(panel).to_contain_text("1 added · 2 failed")
        expect(panel.get_by_text("The proxy in front of Tessera refuses")).to_have_count(2)
