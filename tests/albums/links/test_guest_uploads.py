"""Until its owner approves it, nobody else sees what a guest sent."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from albums.importing.paths import import_paths
from albums.models import AlbumPhoto, GuestFile, Photo, Unapproved
from albums.sharing.models import GuestUpload
from evaluation.library import Api
from tests.albums.links.test_links import send
from tests.family import (
    act,
    call,
    found,
    ids,
    in_one_household,
    new_album,
    published,
    share,
    share_library,
    shown,
)
from tests.operations.exports import in_folder
from tests.pictures import picture, upload
from tests.shared import CAMERA_FILES, needs_shared
from tests.stored.releases import stored_library


@pytest.fixture
def album(owner, relative):
    in_one_household(owner, relative)
    share_library(owner)
    album = new_album(owner)
    share(owner, album, household="editor")
    return album


@pytest.fixture
def from_guest(owner, album):
    link = call(owner, "post", f"albums/{album}/links", {"upload_quota_bytes": 10**6})

    def from_guest(content):
        assert send(link["path"].replace("/s/", "/api/v1/shared/"), content).status_code == 204
        return Photo.objects.latest("added_at")

    return from_guest


def answer(owner, album, photo, approve):
    return act(owner, "post", f"{album}/approvals", {"photos": ids(photo), "approve": approve})


def test_a_shared_library_leaves_it_out_until_it_is_approved(owner, relative, album, from_guest):
    photo = from_guest(picture())
    assert found(owner) == shown(owner, album, "approvals") == ids(photo)
    assert found(relative) == shown(relative, album) == []
    assert call(relative, "get", "news")["photos"] == 0
    call(relative, "get", f"photos/{photo.id}/thumbnail", status=404)
    answer(owner, album, photo, True)
    assert found(relative) == shown(relative, album) == ids(photo)


@pytest.mark.parametrize("refusal", ["decline", "remove", "delete the album"])
def test_a_refused_one_is_private_until_its_owner_puts_it_in_an_album(
    owner, relative, album, from_guest, refusal
):
    photo = from_guest(picture())
    if refusal == "decline":
        answer(owner, album, photo, False)
    elif refusal == "remove":
        call(owner, "post", f"albums/{album}/remove", {"photos": ids(photo)})
    else:
        call(owner, "delete", f"albums/{album}")
    assert found(relative) == []
    new_album(owner, photo)
    assert found(relative) == ids(photo)


def test_a_guest_cannot_withdraw_a_photo_that_the_owner_had(api, relative, from_guest):
    known = upload(api, picture()).json()["id"]
    from_guest(picture())
    from_guest(picture(1))
    later = upload(api, picture(2)).json()["id"]
    assert set(found(relative)) == {known, later}


@needs_shared
@pytest.mark.parametrize("order", [1, -1])
def test_the_other_half_of_an_approved_live_photo_waits_too(
    owner, relative, album, from_guest, order
):
    first, second = sorted((CAMERA_FILES / "live").glob("IMG_7943*"))[::order]
    photo = from_guest(first.read_bytes())
    answer(owner, album, photo, True)
    assert from_guest(second.read_bytes()) == photo
    assert found(relative) == published(album) == []
    assert shown(owner, album, "approvals") == ids(photo)


def test_it_cannot_take_a_shared_photo_s_place_by_a_merge(api, owner, from_guest):
    known = upload(api, picture()).json()["id"]
    larger = from_guest(picture(size=(900, 600)))
    assert call(owner, "get", "duplicates")["count"] == 0
    call(owner, "post", "duplicates/merge", {"keep": larger.id, "ids": [known]}, status=404)


def test_an_upgrade_withdraws_those_that_were_waiting(api, owner, relative, album, from_guest):
    known = upload(api, picture()).json()["id"]
    from_guest(picture())
    Photo.objects.update(added_at="2020-01-01T00:00:00Z")
    from_guest(picture(1))
    approved = from_guest(picture(2))
    answer(owner, album, approved, True)
    Unapproved.objects.all().delete()
    migration = import_module("albums.sharing.migrations.0002_unapproved")
    migration.mark_waiting_uploads(apps, SimpleNamespace(connection=connection))
    assert set(found(relative)) == {known, *ids(approved)}


def test_an_upgrade_holds_back_one_whose_approval_was_undone(
    api, owner, relative, album, from_guest
):
    own = upload(api, picture()).json()["id"]
    call(owner, "post", f"albums/{album}/photos", {"photos": [own]})
    waiting, approved, exposed = (from_guest(picture(n)) for n in (1, 2, 3))
    answer(owner, album, approved, True)
    answer(owner, album, exposed, True)
    AlbumPhoto.objects.filter(photo=exposed).update(granted_at=None, declined=True)
    GuestFile.objects.all().delete()
    GuestUpload.objects.all().delete()
    migration = import_module("albums.sharing.migrations.0004_earlier_guests")
    migration.note_earlier_guests(apps, SimpleNamespace(connection=connection))
    assert set(found(relative)) == {own, *ids(approved)}
    assert [upload["waiting"] for upload in call(owner, "get", "news")["uploads"]] == [1]
    answer(owner, album, approved, False)
    assert found(relative) == [own]
    assert held(owner) == set(ids(waiting, approved, exposed))


def test_one_that_waited_in_an_earlier_release_still_waits(tmp_path):
    with stored_library("0.2", "opened", tmp_path) as library:
        library.start("--no-worker")
        owner, relative = (Api(library, library.expected[t]) for t in ("token", "relative_token"))
        (waiting,) = owner.get("guest-photos").json()["results"]
        assert waiting["filename"] == "waiting.jpg"
        assert relative.get(f"photos/{waiting['id']}").status_code == 404
        (announced,) = owner.get("news").json()["uploads"]
        album = f"albums/{announced['album']}"
        tiles = {tile["filename"]: tile for tile in owner.get(f"{album}/photos").json()["results"]}
        approved = tiles["approved.jpg"]["id"]
        assert relative.get(f"photos/{approved}").ok
        assert owner.post(f"{album}/approvals", json={"photos": [approved], "approve": False}).ok
        assert relative.get(f"photos/{approved}").status_code == 404


def held(owner):
    return {tile["id"] for tile in call(owner, "get", "guest-photos")["results"]}


@pytest.mark.parametrize("way", ["approve", "add here", "add elsewhere"])
def test_undoing_an_approval_puts_it_under_review_again(owner, relative, album, from_guest, way):
    photo = from_guest(picture())
    if way == "approve":
        undo = answer(owner, album, photo, True)
    else:
        target = album if way == "add here" else new_album(owner)
        undo = act(owner, "post", f"{target}/photos", {"photos": ids(photo)})
    assert found(relative) == ids(photo)
    undo()
    assert found(relative) == published(album) == []
    assert shown(owner, album, "approvals") == ids(photo)


def test_declining_an_approved_one_takes_it_from_the_library_too(
    owner, relative, album, from_guest
):
    photo = from_guest(picture())
    answer(owner, album, photo, True)
    undo = answer(owner, album, photo, False)
    assert found(relative) == []
    assert shown(owner, album, "approvals?declined=true") == ids(photo)
    undo()
    assert found(relative) == published(album) == ids(photo)


def test_an_approval_in_another_album_outlasts_the_undo(owner, relative, album, from_guest):
    photo = from_guest(picture())
    undo = answer(owner, album, photo, True)
    other = new_album(owner, photo)
    undo()
    assert (published(album), published(other), found(relative)) == ([], ids(photo), ids(photo))


def test_one_can_be_approved_for_the_library_alone(owner, relative, album, from_guest):
    photo = from_guest(picture())
    origin = f"photos/{photo.id}/origin"
    assert held(owner) == set(ids(photo))
    assert call(owner, "get", origin) == {"from_guest": True, "unapproved": True, "own_copy": None}
    call(owner, "post", "guest-photos", {"photos": ids(photo), "approve": True})
    assert (found(relative), published(album), held(owner)) == (ids(photo), [], set())
    assert not call(relative, "get", origin)["from_guest"]
    call(owner, "post", "guest-photos", {"photos": ids(photo), "approve": False})
    assert found(relative) == []


def test_uploads_are_announced_to_the_owner_alone(owner, relative, album, from_guest):
    def told(user, method="get"):
        return [(u["album"], u["waiting"], u["new"]) for u in call(user, method, "news")["uploads"]]

    first = from_guest(picture())
    assert told(owner, "post") == [(album, 1, 1)]
    from_guest(picture(1))
    assert told(owner) == [(album, 2, 1)]
    answer(owner, album, first, True)
    assert told(owner) == [(album, 1, 1)]
    assert call(owner, "get", "albums")["albums"][0]["from_guests"] == 1
    assert told(relative) == []
    assert call(relative, "get", f"albums/{album}")["from_guests"] == 0


@pytest.mark.parametrize("refusal", ["decline", "remove", "trash", "approve and trash"])
def test_one_that_is_sent_again_is_reviewed_again(owner, relative, album, from_guest, refusal):
    photo = from_guest(picture())
    if refusal == "remove":
        call(owner, "post", f"albums/{album}/remove", {"photos": ids(photo)})
    elif refusal != "trash":
        answer(owner, album, photo, refusal != "decline")
    if trashed := "trash" in refusal:
        call(owner, "delete", f"photos/{photo.id}")
    assert shown(owner, album, "approvals") == []

    def assert_it_waits():
        (tile,) = call(owner, "get", f"albums/{album}/approvals")["results"]
        assert (tile["id"], tile["in_trash"]) == (str(photo.id), trashed)
        assert found(relative) == published(album) == []

    from_guest(picture())
    assert_it_waits()
    undo = answer(owner, album, photo, True)
    assert found(relative) == published(album) == ids(photo)
    undo()
    assert_it_waits()


@needs_shared
def test_an_undo_does_not_approve_a_clip_that_came_since(owner, relative, album, from_guest):
    first, second = sorted((CAMERA_FILES / "live").glob("IMG_7943*"))
    photo = from_guest(first.read_bytes())
    answer(owner, album, photo, True)
    undo = answer(owner, album, photo, False)
    other = call(owner, "post", f"albums/{new_album(owner)}/links", {"upload_quota_bytes": 10**6})
    send(other["path"].replace("/s/", "/api/v1/shared/"), second.read_bytes())
    undo()
    assert found(relative) == published(album) == []


def test_importing_an_export_with_its_folders_as_albums_approves_nothing(
    owner, relative, from_guest, tmp_path, settings
):
    settings.WORKER_THREADS = 1
    from_guest(picture())
    in_folder(owner, tmp_path / "export")
    for user in (owner, relative):
        import_paths(user, [tmp_path / "export"], folders_as_albums=True)
        assert Unapproved.objects.filter(photo__owner=user).exists()
        assert not AlbumPhoto.objects.exclude(granted_at=None).exists()
