"""`restore`, through the real command."""

import os
import shutil

import pytest

from evaluation.library import EMBEDDED, Api, scratch_library, wait_until
from tests.disks import fill_up, read_only, small_disk
from tests.operations.libraries import (
    EVERYTHING,
    databases,
    evaluate,
    refusal,
    rot,
    stored,
    write_pictures,
)
from tests.pictures import picture
from tests.stored.releases import stored_library


@pytest.fixture
def new(tmp_path):
    with scratch_library(tmp_path / "new") as library:
        yield library


def contents(api):
    found = api.post("search", json=EVERYTHING).json()["results"]
    photos = [(tile, api.get(f"photos/{tile['id']}").json()) for tile in found]
    originals = [api.get(f"photos/{tile['id']}/original").content for tile in found]
    return photos, originals, api.get("albums").json(), api.get("tokens").json()


def test_a_library_moves_whole_between_databases_by_backup_and_restore(filled, tmp_path):
    api = filled.api
    filled.start()
    photo_id = api.post("search").json()["results"][0]["id"]
    assert api.patch(f"photos/{photo_id}", json={"caption": 'Zoë\'s "day"'}).ok
    assert api.post("albums", json={"name": "Summer"}).ok
    expected, token = contents(api), api.token
    assert api.get("backups").json()["last_good"] is None
    assert "3 files copied" in filled.run("backup", tmp_path / "first").stdout
    assert api.get("backups").json()["last_good"]
    assert "never overwrites" in refusal(filled, "restore", tmp_path / "first")

    # Into SQLite, and from there into the database that the suite runs on.
    for name, source, mode in [("second", "first", EMBEDDED), ("third", "second", {})]:
        with scratch_library(tmp_path / f"{name}-library", **mode) as moved:
            moved.run("restore", tmp_path / source)
            again = Api(moved.start(), token)
            assert contents(again) == expected
            moved.run("backup", tmp_path / name)
            again.upload(write_pictures(tmp_path / "more", [7]) / "7.jpg")
            again.wait_until_indexed()
            assert len(again.post("search", json=EVERYTHING).json()["results"]) == 4


def test_a_trial_restore_keeps_its_old_trash_and_leaves_the_backup_alone(filled, new, tmp_path):
    backup = tmp_path / "backup"
    evaluate(
        filled, "Photo.objects.filter(filename='0.jpg').update(trashed_at='2020-01-01 00:00Z')"
    )
    filled.run("backup", backup)
    before = {path: path.stat().st_mtime_ns for path in backup.rglob("*")}
    new.environment["TESSERA_BACKUP_DIR"] = str(backup)
    new.run("restore", backup)
    api = Api(new.start(), filled.api.token)
    assert "--take-over" in wait_until(lambda: api.get("backups").json()["problem"])
    assert api.get("backups").json()["reminder"] == "restored"
    assert api.get("backups").json()["take_over"] == f"./run backup {backup} --take-over"
    evaluate(new, "from tessera.schedule import tidy_up; tidy_up()")
    assert api.delete("trash").json() == {"deleted": 1}
    assert {path: path.stat().st_mtime_ns for path in backup.rglob("*")} == before

    new.run("backup", backup, "--take-over")
    new.run("backup", backup)
    assert api.get("backups").json()["reminder"] is None
    assert "another copy of this library" in refusal(filled, "backup", backup)


def test_a_damaged_backup_gives_all_that_it_can_and_names_the_rest(filled, new, tmp_path):
    backup = tmp_path / "backup"
    for _ in range(2):
        filled.run("backup", backup)
    earlier, newest = databases(backup)
    os.truncate(newest, newest.stat().st_size // 2)
    # Without its hashes, as an earlier release's backup is.
    for name in ("secret-key", "checks.json"):
        (backup / name).unlink()
    rot(stored(backup, tmp_path / "photos" / "0.jpg"))
    assert f"The newest sound one is {earlier}" in refusal(new, "restore", newest)
    said = refusal(new, "restore", backup)
    for sentence in (f"{earlier.name} and 2 files", "no secret-key", "in the backup: 0.jpg"):
        assert sentence in said
    assert Api(new.start("--no-worker"), filled.api.token).get("status").json()["photos"] == 3


def test_with_every_database_lost_a_backup_still_gives_the_photos_and_names(filled, new, tmp_path):
    backup, data = tmp_path / "backup", tmp_path / "new" / "data"
    filled.run("backup", backup)
    rot(databases(backup)[0])
    assert "not a Tessera backup" in refusal(new, "restore", tmp_path / "photos")
    assert "Every database" in refusal(new, "restore", backup)
    shutil.copytree(backup / "originals", data / "originals", dirs_exist_ok=True)
    shutil.copy(backup / "originals.jsonl", data)
    new.run("recover")
    names = evaluate(new, "print(*sorted(photo.filename for photo in Photo.objects.all()))")
    assert names == "0.jpg 1.jpg 2.jpg"


def test_a_restore_onto_a_full_disk_says_so_and_can_be_run_again(filled, new, tmp_path):
    (tmp_path / "large.tif").write_bytes(picture(9, size=(2400, 1600), format="TIFF"))
    filled.run("import_photos", tmp_path / "large.tif")
    filled.run("backup", tmp_path / "backup")
    with small_disk(tmp_path / "new" / "data", 32) as disk, read_only(tmp_path / "backup"):
        fill_up(disk)
        os.truncate(disk / "filler", 24 * 2**20)
        assert "No space left" in refusal(new, "restore", tmp_path / "backup")
        (disk / "filler").unlink()
        assert "4 files" in new.run("restore", tmp_path / "backup").stdout
        assert "All is well" in new.run("verify").stdout


def test_taught_icons_find_the_same_photos_in_an_earlier_day(new, tmp_path):
    """That database has no index, so its photos get other row ids than the icons' planes hold."""

    def kites(library, icon):
        api = Api(library.start(), expected["token"])
        api.wait_until_indexed()
        wait_until(lambda: all(icon["progress"] == 1 for icon in api.get("icons").json()))
        query = {"layout": [[{"icon": icon, "box": [0, 0, 0.5, 0.5]}]]}
        return {tile["filename"] for tile in api.post("search", json=query).json()["results"]}

    with stored_library("0.2", "opened", tmp_path / "old") as library:
        expected = library.expected
        icon = next(iter(expected["icons"].values()))
        before = kites(library, icon)
        assert evaluate(library, "print(PlaneBatch.objects.exists())") == "True"
        for _ in range(2):
            library.run("backup", tmp_path / "old" / "backup")
    new.run("restore", databases(tmp_path / "old" / "backup")[-2])
    left = "print(SemanticIndex.objects.count(), PlaneBatch.objects.count())"
    assert evaluate(new, left) == "0 0"
    new.run("verify", "--repair")
    assert kites(new, icon) == before >= {"1.jpg", "garden.jpg"}
