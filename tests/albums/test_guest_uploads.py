"""Until its owner approves it, nobody else sees what a guest sent."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from albums.models import Photo
from albums.sharing.models import Unapproved
from tests.albums.test_links import send
from tests.family import (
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
from tests.pictures import picture, upload
from tests.shared import CAMERA_FILES, needs_shared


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
    call(owner, "post", f"albums/{album}/approvals", {"photos": ids(photo), "approve": approve})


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
