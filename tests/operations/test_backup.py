"""`backup`, through the real command."""

import shutil
from concurrent.futures import ThreadPoolExecutor

from evaluation.library import EMBEDDED, scratch_library, wait_until
from tests.disks import fill_up, small_disk
from tests.operations.libraries import databases, evaluate, refusal, rot, stored, write_pictures
from tests.pictures import picture
from tests.stored.releases import stored_library

RUN_SCHEDULED = "from tessera.schedule import back_up_if_due; back_up_if_due()"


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
    rot(stored(tmp_path / "data", good))
    filled.run("backup", backup, "--check")
    assert stored(backup, good).read_bytes() == good.read_bytes()
    assert "0.jpg" in refusal(filled, "backup", tmp_path / "fresh")
    with scratch_library(tmp_path / "other", **EMBEDDED) as other:
        other.run("add_user", "other", "--no-password")
        assert "another library" in refusal(other, "backup", backup, "--take-over")


def test_an_unmounted_disk_is_not_taken_for_a_new_backup(filled, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    filled.run("backup", disk / "tessera")
    disk.rename(tmp_path / "away")
    disk.mkdir()
    for folder in ("tessera", "another day"):
        assert "Is the disk mounted?" in refusal(filled, "backup", disk / folder)
    assert not list(disk.iterdir())
    assert "3 files copied" in filled.run("backup", disk / "tessera", "--new").stdout

    # Two disks may take turns at one mount point.
    shutil.rmtree(disk)
    (tmp_path / "away").rename(disk)
    assert "3 already there" in filled.run("backup", disk / "tessera").stdout


def test_an_earlier_release_s_backup_is_gone_on_with_and_read_whole(tmp_path):
    backup, disk = tmp_path / "backup", tmp_path / "disk"
    disk.mkdir()
    with stored_library("0.2", "opened", tmp_path) as library:
        assert "Is the disk mounted?" in refusal(library, "backup", disk / "tessera")
        originals = list(backup.glob("originals/*/*/*"))
        rot(max(originals, key=lambda path: path.stat().st_size))
        said = library.run("backup", backup).stdout
    assert f"{len(originals)} read again, 1 mended" in said
    assert "imported in place, and are not in the backup" in said


def test_damage_in_a_backup_is_found_and_mended_from_the_library(filled, tmp_path):
    backup, photos = tmp_path / "backup", sorted((tmp_path / "photos").iterdir())
    filled.run("backup", backup)
    rot(stored(backup, photos[0]))
    stored(backup, photos[1]).write_bytes(b"cut off")
    stored(backup, photos[2]).unlink()
    rot(first := databases(backup)[0])
    done = filled.run("backup", backup)
    assert "1 files copied" in done.stdout and "2 mended" in done.stdout
    assert all(stored(backup, photo).read_bytes() == photo.read_bytes() for photo in photos)
    assert first.stem in done.stderr and first not in databases(backup)

    rot(stored(backup, photos[0]))
    assert "3 read again, 1 mended" in filled.run("backup", backup, "--check").stdout
    assert "holds no backup" in refusal(filled, "backup", tmp_path / "mistyped", "--check")


def test_a_damaged_original_is_named_and_does_not_hurry_the_schedule(filled, tmp_path):
    backup, good = tmp_path / "scheduled", tmp_path / "photos" / "0.jpg"
    rot(stored(tmp_path / "data", good))
    filled.environment["TESSERA_BACKUP_DIR"] = str(backup)
    filled.start()
    wait_until(lambda: filled.api.get("backups").json()["last_good"])
    evaluate(filled, RUN_SCHEDULED)
    assert len(databases(backup)) == 1
    status = filled.api.get("backups").json()
    assert (status["problem"], status["reminder"]) == ("", "incomplete")
    assert "0.jpg" in status["warning"] and status["contents"]["files"] == 2

    filled.api.upload(good)
    filled.run("backup", backup)
    status = filled.api.get("backups").json()
    assert (status["warning"], status["reminder"], status["contents"]["files"]) == ("", None, 3)


def test_a_full_backup_disk_is_named_and_costs_no_earlier_backup(filled, tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        filled.run("backup", disk / "tessera")
        earlier = {path: path.read_bytes() for path in databases(disk / "tessera")}
        filled.run("import_photos", write_pictures(tmp_path / "photos", [3]))
        fill_up(disk)
        assert "has room" in refusal(filled, "backup", disk / "tessera")
        assert {path: path.read_bytes() for path in disk.glob("tessera/databases/*")} == earlier
        (disk / "filler").unlink()
        assert "1 files copied" in filled.run("backup", disk / "tessera").stdout
