"""Each zip holds a library of made-up pictures as a release wrote it, its backup, and what the API
answered then. They are never made again: a change that breaks one needs a migration."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from evaluation.library import EMBEDDED, PASSWORD, Api, scratch_library

EVERYTHING = {"layout": [[{"concept": "sky"}]], "min_score": 0}


def as_far_as(now, then):
    """Today's reply without the keys that were added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(now.get(key), value) for key, value in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


@pytest.mark.parametrize(
    "archive", sorted(Path(__file__).parent.glob("*.zip")), ids=lambda p: p.stem
)
@pytest.mark.parametrize("way", ["opened", "restored"])
def test_a_stored_library_is_whole(archive, way, tmp_path):
    shutil.unpack_archive(archive, tmp_path)
    expected = json.loads((tmp_path / "expected.json").read_text())
    place = (
        scratch_library(tmp_path, **EMBEDDED)
        if way == "opened"
        else scratch_library(tmp_path / "new")
    )
    with place as library:
        if way == "restored":
            library.run("restore", tmp_path / "backup")
        assert "All is well" in library.run("verify", "--repair").stdout
        api = Api(library.start("--no-worker"), expected["token"])
        for route, then in expected["replies"].items():
            assert as_far_as(api.get(route).json(), then) == then, route
            if "sha256" in then:
                original = api.get(f"{route}/original").content
                assert hashlib.sha256(original).hexdigest() == then["sha256"]
        assert len(api.post("search", json=EVERYTHING).json()["results"]) == 3
        credentials = {"username": "relative", "password": PASSWORD}
        assert api.post("session", json=credentials).ok
