import os
import shutil
from functools import partial

import pytest

from albums import storage
from albums.importing.in_place import count_offline
from albums.models import Photo
from albums.photos.trash import delete_forever
from operations.verifying.repair import repair
from tests.albums.importing.test_folders import albums, tagged
from tests.pictures import picture, upload
from tests.takeout import write


@pytest.fixture
def scan(run_import):
    return partial(run_import, in_place=True)


def original(api, photo):
    return api.get(f"/api/v1/photos/{photo.id}/original")


def snapshot(folder):
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in folder.rglob("*")}


def test_nothing_is_copied_written_or_read_twice(scan, api, folder, monkeypatch):
    write(folder, {"trip/a.jpg": picture(101), "trip/a.xmp": tagged("sea")})
    before = snapshot(folder)
    assert scan() == {"added": 1}
    photo = Photo.objects.get()
    assert original(api, photo).getvalue() == picture(101)
    assert not storage.original_path(photo.sha256).exists()

    monkeypatch.setattr(storage.Incoming, "at", None)
    monkeypatch.setattr(storage, "receive", None)
    assert scan() == {"already_there": 1}
    delete_forever(Photo.objects.all())
    assert scan() == {"skipped": 1}
    assert snapshot(folder) == before and not Photo.objects.exists()


def test_a_folder_that_is_away_deletes_nothing(scan, api, owner, folder):
    scan({"trip/a.jpg": picture(1)}, folders_as_albums=True)
    photo = Photo.objects.get()
    (folder / "trip").rename(folder.parent / "away")
    assert scan() == {}
    assert count_offline(owner, [folder]) == 1 and albums() == {"trip": ["a.jpg"]}
    assert api.get(f"/api/v1/photos/{photo.id}/files").json()[0]["offline"]
    assert api.get(f"/api/v1/photos/{photo.id}/preview").status_code == 200
    assert "offline" in original(api, photo).json()["detail"]

    (folder.parent / "away").rename(folder / "trip")
    assert original(api, photo).getvalue() == picture(1)


def test_moves_and_swaps_are_followed_by_content(scan, api, folder):
    scan({"a.jpg": picture(1), "b.jpg": picture(2), "c.jpg": picture(3)})
    photos = list(Photo.objects.order_by("filename"))
    moved = {"a.jpg": picture(2), "b.jpg": picture(1), "z/d.jpg": picture(3), "c.jpg": picture(4)}
    assert scan(moved) == {"added": 1, "already_there": 3}
    assert [original(api, photo).getvalue() for photo in photos] == [picture(n) for n in (1, 2, 3)]
    assert Photo.objects.get(id=photos[2].id).filename == "d.jpg"


def test_a_second_copy_stands_in_for_a_deleted_one(scan, api, folder):
    scan({"a/a.jpg": picture(1), "b/a.jpg": picture(1)})
    shutil.rmtree(folder / "a")
    scan()
    assert original(api, Photo.objects.get()).getvalue() == picture(1)


def test_an_edited_file_and_sidecar_update_their_photo(scan, api):
    scan({"a.jpg": picture(1), "a.xmp": tagged("see")}, folders_as_albums=True)
    Photo.objects.update(caption="Mine")
    before = Photo.objects.get()
    scan({"a.jpg": picture(1, size=(150, 100)), "a.xmp": tagged("sea", caption="Theirs")})
    photo = api.get(f"/api/v1/photos/{before.id}").json()
    assert (photo["width"], photo["revision"], photo["caption"]) == (150, 1, "Mine")
    assert photo["keywords"] == ["sea"]
    assert Photo.objects.count() == 1 and albums() == {"photos": ["a.jpg"]}


def test_another_photo_under_an_old_name_is_another_photo(scan, api):
    scan({"a.jpg": picture(1, taken="2010:01:01 10:00:00")})
    old = Photo.objects.get()
    assert scan({"a.jpg": picture(2, taken="2020:01:01 10:00:00")}) == {"added": 1}
    assert Photo.objects.count() == 2 and original(api, old).status_code == 409


def test_uploading_the_same_content_makes_us_keep_a_copy(scan, api, folder):
    scan({"a.jpg": picture(102)})
    assert upload(api, picture(102)).status_code == 200
    scan()
    (folder / "a.jpg").unlink()
    assert original(api, Photo.objects.get()).getvalue() == picture(102)


def test_a_name_that_is_no_utf8_is_copied(scan, api):
    assert scan({os.fsdecode(b"\xe9t\xe9.jpg"): picture(1)}) == {"added": 1}
    assert scan() == {"already_there": 1}
    assert original(api, Photo.objects.get()).getvalue() == picture(1)


def test_a_full_repair_keeps_the_thumbnail_of_a_photo_that_is_offline(scan, api, folder):
    write(folder, {"a.jpg": picture(109)})
    scan()
    shutil.rmtree(folder)
    repair({Photo.objects.get().original: "offline"}, rebuild=True)
    assert api.get(f"/api/v1/photos/{Photo.objects.get().id}/thumbnail").status_code == 200
