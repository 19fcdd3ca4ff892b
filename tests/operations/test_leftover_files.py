"""What `verify` and `recover` make of stored files that no photo claims."""

import io
import os
import time
from datetime import UTC, datetime

import pytest

from albums import storage
from albums.importing.facts import add_sidecar
from albums.importing.ingest import Arrival, take_in
from albums.models import MediaFile, Membership, Photo
from albums.sharing.households import share_library
from common.library_folder import make_folders
from operations.library import ledger
from operations.recovery.recovering import recover
from operations.verifying.audit import unclaimed
from tests.pictures import picture
from tests.takeout import photo_json

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    make_folders(settings.DATA_DIR)


def add(owner, seed):
    with storage.receive(io.BytesIO(picture(seed))) as incoming:
        return take_in(owner, Arrival(incoming, f"{seed}.jpg")).photo


def store(content):
    with storage.receive(io.BytesIO(content)) as incoming:
        storage.keep(incoming)
    return incoming.sha256


@pytest.mark.parametrize("rewritten", [False, True])
def test_what_a_kill_leaves_behind_is_not_called_forgotten(owner, rewritten):
    photos = [add(owner, seed) for seed in range(3)]
    Photo.objects.update(added_at=datetime(2020, 1, 1, tzinfo=UTC))
    # Killed before the files were removed, and before an upload's row was written.
    Photo.objects.exclude(id=photos[0].id).delete()
    unacknowledged, later = store(picture(3)), time.time() + 1
    os.utime(storage.original_path(unacknowledged), (later, later))
    if rewritten:
        ledger.rewrite()
    left = [photos[1].sha256, photos[2].sha256, unacknowledged]
    assert unclaimed() == dict.fromkeys(left, "orphaned")


def test_recovering_a_sound_library_changes_nothing(owner, tmp_path):
    photo = add(owner, 0)
    for caption in ("first", "second"):
        add_sidecar(photo, "0.jpg.json", photo_json(caption), supersede=True)
    add(owner, 1).delete()
    own, replaces = tmp_path / "own.jpg", None
    for seed in (2, 3):
        own.write_bytes(picture(2, taken="2019:08:01 11:21:36") + bytes(seed))
        arrival = Arrival(storage.Incoming.at(own), own.name, in_place=True, replaces=replaces)
        replaces = take_in(owner, arrival).photo.original
    share_library(owner, True)
    report = recover(None)
    assert (report.files, report.problems, Photo.objects.count()) == (0, [], 2)
    assert Membership.objects.get().shares_library


def test_a_locked_sidecar_that_is_newer_than_the_database_hides_its_photo(owner):
    photo = add(owner, 0)
    Photo.objects.update(hidden=True)
    add_sidecar(photo, "0.jpg.json", photo_json(inLockedFolder=True))
    MediaFile.objects.filter(role="sidecar").delete()
    Photo.objects.update(hidden=False)
    assert recover(None).hidden == 1 and Photo.objects.get().hidden


@pytest.mark.parametrize("locked", [False, True])
def test_without_names_any_photo_may_be_the_one_that_a_sidecar_calls_locked(owner, locked):
    for content in (picture(0), picture(1), photo_json(inLockedFolder=locked)):
        store(content)
    report = recover(None)
    assert [photo.hidden for photo in Photo.objects.all()] == [locked, locked]
    assert (report.problems, report.nameless_sidecars, unclaimed()) == ([], 1, {})
