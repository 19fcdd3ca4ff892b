import errno

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from albums import storage
from albums.models import Photo
from tests.pictures import picture
from tests.takeout import photo_json


@pytest.fixture
def at(api):
    return f"/api/v1/imports/{api.post('/api/v1/imports', {}).json()['id']}"


@pytest.fixture
def send(api, at):
    def send(files, **fields):
        parts = [SimpleUploadedFile(name, content) for name, content in files.items()]
        return api.post(f"{at}/bundles", {"file": parts, **fields}, format="multipart")

    return send


def test_each_file_of_a_bundle_has_its_own_outcome_path_and_time(api, at, send):
    files = {
        "a.jpg": picture(1),
        "empty.jpg": b"",
        "b.jpg": picture(2),
        "copy.jpg": picture(1),
        "b.jpg.json": photo_json("At the lake"),
    }
    paths = [f"{folder}/{name}" for folder, name in zip("XXYXY", files, strict=True)]
    outcomes = send(files, path=paths, modified=[f"201{n}-05-06T07:08:09" for n in range(5)]).json()

    states = [outcome["state"] for outcome in outcomes]
    assert states == ["added", "failed", "added", "already_there", "sidecar"]
    names = [outcome["photo"] and outcome["photo"]["filename"] for outcome in outcomes]
    assert names == ["a.jpg", None, "b.jpg", "a.jpg", None]
    assert outcomes[2]["photo"]["taken_local"] == "2012-05-06T07:08:09"
    report = api.post(f"{at}/finish", {"albums": True}).json()
    assert (report["added"], report["already_there"], report["failed"]) == (2, 1, 1)
    told = Photo.objects.values_list("filename", "caption", "album_entries__album__name")
    assert sorted(told) == [("a.jpg", "", "X"), ("b.jpg", "At the lake", "Y")]


def test_paths_that_do_not_match_the_files_are_refused(send):
    reply = send({"a.jpg": picture(1), "b.jpg": picture(2)}, path=["Trip/b.jpg"])
    assert (reply.status_code, reply.json()["detail"]) == (
        400,
        "path: Give one for each file, or none.",
    )
    assert not Photo.objects.exists()


def test_a_bundle_holds_a_hundred_files(send):
    assert len(send({f"{n}.txt": b"text" for n in range(100)}).json()) == 100
    reply = send({f"{n}.txt": b"text" for n in range(101)})
    assert reply.status_code == 413
    assert "at most 100 files" in reply.json()["detail"]


def test_files_that_came_before_the_disk_was_full_are_reported(api, at, send, monkeypatch):
    keep = storage.keep

    def keep_one(incoming):
        if Photo.objects.exists():
            raise OSError(errno.ENOSPC, "No space left on device")
        keep(incoming)

    monkeypatch.setattr(storage, "keep", keep_one)
    assert send({"a.jpg": picture(1), "b.jpg": picture(2)}).status_code == 507
    assert [tile["filename"] for tile in api.get(f"{at}/photos").json()] == ["a.jpg"]
