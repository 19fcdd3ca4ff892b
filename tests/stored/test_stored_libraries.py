"""What a release stored opens whole, in place and from its backup."""

import hashlib

import pytest

from evaluation.library import PASSWORD, Api, wait_until
from tests.stored.releases import RELEASES, WAYS, stored_library

EVERYTHING = {"layout": [[{"concept": "sky"}]], "min_score": 0}


def as_far_as(now, then):
    """Today's reply without the keys that were added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(now.get(key), value) for key, value in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def found(api, query):
    return [tile["filename"] for tile in api.post("search", json=query).json()["results"]]


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("way", WAYS)
def test_a_stored_library_is_whole(release, way, tmp_path):
    with stored_library(release, way, tmp_path) as library:
        expected = library.expected
        assert "All is well" in library.run("verify", "--repair").stdout
        api = Api(library.start("--no-worker"), expected["token"])
        for route, then in expected["replies"].items():
            assert as_far_as(api.get(route).json(), then) == then, route
            if "sha256" in then:
                original = api.get(f"{route}/original").content
                assert hashlib.sha256(original).hexdigest() == then["sha256"]
        credentials = {"username": "relative", "password": PASSWORD}
        assert Api(library, api.token).post("session", json=credentials).ok
        if release == "0.1":
            assert len(found(api, EVERYTHING)) == 3
            return
        assert {*found(api, EVERYTHING), "locked.jpg"} == set(expected["searchable"])
        worker = library.spawn("worker")
        try:
            wait_until(lambda: all(icon["progress"] == 1 for icon in api.get("icons").json()))
        finally:
            worker.terminate()
            worker.wait(60)
        for icon in expected["icons"].values():
            kites = found(api, {"layout": [[{"icon": icon, "box": [0, 0, 0.5, 0.5]}]]})
            assert {"1.jpg", "garden.jpg"} <= set(kites)
