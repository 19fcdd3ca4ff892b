"""verify, backup, restore and upgrades, through the real commands."""

import hashlib
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from evaluation.library import EMBEDDED, Api, scratch_library, wait_until
from tests.pictures import picture

EVERYTHING = {"layout": [[{"concept": "sky"}]], "min_score": 0}


def write_pictures(folder, seeds):
    folder.mkdir(exist_ok=True)
    for seed in seeds:
        (folder / f"{seed}.jpg").write_bytes(picture(seed, taken=f"2019:08:{seed + 1:02} 11:21:36"))
    return folder


def stored(root, path):
    return next(root.glob(f"originals/*/*/{hashlib.sha256(path.read_bytes()).hexdigest()}"))


def contents(api):
    found = api.post("search", json=EVERYTHING).json()["results"]
    photos = [(tile, api.get(f"photos/{tile['id']}").json()) for tile in found]
    originals = [api.get(f"photos/{tile['id']}/original").content for tile in found]
    return photos, originals, api.get("albums").json(), api.get("tokens").json()


@pytest.fixture
def filled(library, tmp_path):
    library.api = library.add_user("owner")
    library.run("import_photos", write_pictures(tmp_path / "photos", range(3)))
    return library


def test_verify_finds_each_kind_of_trouble_and_repairs_what_it_can(filled, tmp_path):
    data, photos = tmp_path / "data", tmp_path / "photos"
    assert "All is well" in filled.run("verify").stdout
    orphan = data / "originals" / "00" / "00" / ("0" * 64)
    orphan.parent.mkdir(parents=True)
    orphan.write_bytes(b"unclaimed")
    stored(data, photos / "0.jpg").write_bytes(picture(9))
    stored(data, photos / "1.jpg").unlink()
    done = filled.run("verify", check=False)
    assert done.returncode
    for finding in ("damaged: 0.jpg of owner", "missing: 1.jpg of owner", f"orphaned: {orphan}"):
        assert finding in done.stdout

    filled.run("import_photos", photos)
    shutil.rmtree(data / "derived")
    assert "All is well" in filled.run("verify", "--rebuild").stdout
    assert len(list(data.glob("derived/*/*thumbnail*"))) == 3
    assert (data / "lost+found" / orphan.name).read_bytes() == b"unclaimed"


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
    assert "never overwrites" in filled.run("restore", tmp_path / "first", check=False).stderr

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


def test_a_backup_is_incremental_and_consistent_during_uploads(filled, tmp_path):
    backup = tmp_path / "backup"
    filled.run("backup", backup)
    assert "0 files copied, 3 already there" in filled.run("backup", backup).stdout
    filled.start()
    with ThreadPoolExecutor() as threads:
        running = threads.submit(filled.run, "backup", backup)
        for seed in range(100, 1000):
            assert filled.api.post("photos", files={"file": ("a.jpg", picture(seed))}).ok
            if running.done():
                break
        running.result()
    with scratch_library(tmp_path / "restored") as restored:
        restored.run("restore", backup)
        assert "orphaned" not in restored.run("verify").stdout


def test_a_backup_is_never_spoilt_by_damage_or_by_another_library(filled, tmp_path):
    backup, good = tmp_path / "backup", tmp_path / "photos" / "0.jpg"
    filled.run("backup", backup)
    stored(tmp_path / "data", good).write_bytes(b"rot")
    filled.run("backup", backup)
    assert stored(backup, good).read_bytes() == good.read_bytes()
    assert "0.jpg" in filled.run("backup", tmp_path / "fresh", check=False).stderr
    with scratch_library(tmp_path / "other", **EMBEDDED) as other:
        other.run("add_user", "other", "--no-password")
        assert "another library" in other.run("backup", backup, check=False).stderr


def test_backups_run_on_a_schedule(filled, tmp_path):
    filled.environment["TESSERA_BACKUP_DIR"] = str(tmp_path / "scheduled")
    filled.start()
    wait_until(lambda: filled.api.get("backups").json()["last_good"])
    assert len(list(tmp_path.glob("scheduled/originals/*/*/*"))) == 3


def test_a_copy_is_kept_before_a_migration_and_a_newer_library_is_refused(tmp_path):
    with scratch_library(tmp_path, **EMBEDDED) as library:
        library.run("add_user", "owner", "--no-password")
        library.run("migrate", "tessera", "zero")
        library.run("verify")
        (copy,) = tmp_path.glob("data/before-upgrade/*")
        with closing(sqlite3.connect(copy)) as database:
            assert database.execute("SELECT username FROM accounts_user").fetchall() == [("owner",)]
        with closing(sqlite3.connect(tmp_path / "data" / "library.sqlite3")) as database, database:
            database.execute("INSERT INTO django_migrations VALUES (999, 'albums', '9999_x', '')")
        assert "newer Tessera" in library.run("verify", check=False).stderr
