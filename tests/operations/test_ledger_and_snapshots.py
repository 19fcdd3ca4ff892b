"""What a library keeps for its own recovery, under random use."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from albums.models import Photo
from albums.photos.trash import delete_forever
from common.library_folder import make_folders
from operations.library import ledger, snapshots
from tests.conftest import client_of
from tests.pictures import picture, upload


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    make_folders(tmp_path)


@pytest.mark.parametrize("seed", range(4))
def test_the_ledger_names_exactly_the_photos_that_exist(
    seed, owner, relative, django_capture_on_commit_callbacks
):
    chance, clients = random.Random(seed), [client_of(owner), client_of(relative)]

    def add():
        assert upload(chance.choice(clients), picture(chance.randrange(6)), f"{step}.jpg").data

    def delete():
        if ids := sorted(Photo.objects.values_list("filename", "id")):
            delete_forever(Photo.objects.filter(id=chance.choice(ids)[1]))

    def crash_in_mid_line():
        with ledger.path().open("ab") as file:
            file.write(b'\n{"sha256": "' + chance.randbytes(5))

    for step in range(30):  # noqa: B007
        with django_capture_on_commit_callbacks(execute=True):
            chance.choice([add, add, add, delete, ledger.rewrite, crash_in_mid_line])()
        named = sorted((line.owner, line.name) for line in ledger.read().lines)
        assert named == sorted(Photo.objects.values_list("owner__username", "filename"))


def test_a_rewrite_learns_what_was_hidden_and_keeps_what_the_database_forgot(
    api, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        for seed, name in enumerate(["hidden.jpg", "forgotten.jpg"]):
            upload(api, picture(seed), name)
    written = ledger.path().read_bytes()
    Photo.objects.filter(filename="hidden.jpg").update(hidden=True)
    Photo.objects.filter(filename="forgotten.jpg").delete()
    # As after an older database was put back: the ledger never heard of a deletion.
    ledger.path().write_bytes(written)
    ledger.rewrite()
    private = {line.name: line.private for line in ledger.read().lines}
    assert private == {"hidden.jpg": True, "forgotten.jpg": False}


@pytest.mark.parametrize("seed", range(10))
def test_seven_days_of_snapshots_outlast_any_pause_or_burst(seed, tmp_path):
    chance, now, taken = random.Random(seed), datetime(2010, 1, 1, tzinfo=UTC), []
    (tmp_path / "snapshots").mkdir()
    for _ in range(60):
        taken.append(now := now + timedelta(hours=chance.choice([1, 1, 1, 24, 24 * 40])))
        (tmp_path / "snapshots" / f"{now:%Y-%m-%d-%H%M%S-%f}.sqlite3").touch()
        snapshots.thin_out()
        kept = [snapshots.taken_at(snapshot) for snapshot in snapshots.snapshots()]
        assert kept[-2:] == taken[-2:] and len(kept) <= 8
        assert sorted({at.date() for at in kept}) == sorted({at.date() for at in taken})[-7:]


def test_a_snapshot_from_the_future_does_not_pass_for_the_newest(tmp_path):
    (tmp_path / "snapshots").mkdir()
    for year in (2999, 2020):
        (tmp_path / "snapshots" / f"{year}-01-01-000000-000000.sqlite3").touch()
    assert [snapshots.taken_at(path).year for path in snapshots.snapshots()] == [2999, 2020]
