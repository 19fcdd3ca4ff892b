"""A library on a drive that is full, read-only, away or on the network."""

from types import SimpleNamespace

import psutil
import pytest
from django.core.management import CommandError

from operations.library.drives import refuse_network_drive
from tests.disks import fill_up, read_only, small_disk
from tests.pictures import picture
from tests.stored.releases import stored_library

EVERYTHING = {"layout": [[{"concept": "sky"}]], "min_score": 0}


def upload(api, seed, **options):
    return api.post("photos", files={"file": (f"{seed}.jpg", picture(seed, **options))})


@pytest.fixture
def disk(library, tmp_path):
    with small_disk(tmp_path / "data", 32) as disk:
        yield disk
        library.stop()


def test_a_full_disk_gives_a_clear_error_and_loses_nothing(library, disk):
    api = library.add_user("owner")
    library.start()
    assert upload(api, 1).ok
    fill_up(disk)
    refused = upload(api, 2)
    assert (refused.status_code, "disk is full" in refused.text) == (507, True)
    (disk / "filler").unlink()
    assert upload(api, 2).ok
    api.wait_until_indexed()
    assert len(api.post("search", json=EVERYTHING).json()["results"]) == 2
    assert "All is well" in library.run("verify").stdout


@pytest.mark.parametrize("restarted", [False, True])
def test_on_a_full_disk_photos_can_be_deleted_to_make_room(library, disk, tmp_path, restarted):
    api = library.add_user("owner")
    library.start("--no-worker")
    large = upload(api, 1, size=(2400, 1600), format="TIFF").json()["id"]
    assert upload(api, 2).ok
    if restarted:
        library.stop()
    fill_up(disk)
    if restarted:
        library.run("backup", tmp_path / "backup")
        assert len(list(tmp_path.glob("backup/originals/*/*/*"))) == 2
        library.start("--no-worker")
    assert upload(api, 3).status_code == 507
    assert api.delete(f"photos/{large}").ok
    assert api.delete("trash").json() == {"deleted": 1}
    assert upload(api, 3).ok


def test_an_unmounted_drive_is_never_taken_for_a_new_library(library, tmp_path):
    with small_disk(tmp_path / "data"):
        library.run("add_user", "owner", "--no-password")
    for command in (["verify"], ["serve"], ["add_user", "other", "--no-password"]):
        done = library.run(*command, check=False)
        assert done.returncode and "not mounted" in done.stderr
    assert not list((tmp_path / "data").iterdir())


def test_a_read_only_library_of_an_earlier_release_can_be_saved(tmp_path):
    with stored_library("0.2", "opened", tmp_path) as library, read_only(tmp_path / "data"):
        library.run("backup", tmp_path / "saved")
        library.run("export", tmp_path / "exported", "--user", "owner")
        assert library.run("verify").returncode == 0
        assert "read-only" in library.run("serve", check=False).stderr
    kept = [len(list(tmp_path.glob(f"{place}/originals/*/*/*"))) for place in ("data", "saved")]
    assert kept[0] == kept[1] > 10
    assert list(tmp_path.glob("exported/*/*/1.jpg"))


def test_a_library_that_turned_read_only_in_a_crash_is_saved_with_its_last_photo(library, tmp_path):
    api = library.add_user("owner")
    library.start("--no-worker")
    assert upload(api, 1).ok
    processes = psutil.Process(library.server.pid).children(recursive=True)
    for process in [library.server, *processes]:
        process.kill()
    psutil.wait_procs(processes, 10)
    with read_only(tmp_path / "data"):
        library.run("backup", tmp_path / "saved")
    assert len(list(tmp_path.glob("saved/originals/*/*/*"))) == 1


def test_read_only_originals_refuse_an_upload_in_plain_words(library, tmp_path):
    api = library.add_user("owner")
    library.start("--no-worker")
    assert upload(api, 1).ok
    with read_only(tmp_path / "data" / "originals"):
        refused = upload(api, 2)
    assert (refused.status_code, "may not write" in refused.json()["detail"]) == (503, True)


@pytest.mark.parametrize("kind", ["nfs4", "cifs", "fuse.sshfs"])
def test_sqlite_is_refused_on_a_network_drive_and_only_there(kind, tmp_path, monkeypatch):
    mounts = {"/": "ext4", tmp_path / "nas": kind, tmp_path / "nas" / "local": "xfs"}
    listed = [SimpleNamespace(mountpoint=str(at), fstype=fstype) for at, fstype in mounts.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    refuse_network_drive(tmp_path / "nas 2")
    refuse_network_drive(tmp_path / "nas" / "local" / "library")
    with pytest.raises(CommandError, match="network drive"):
        refuse_network_drive(tmp_path / "nas" / "not made yet")
