from uuid import uuid4

import pytest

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
from tests.pictures import indexed_photo

SKY = {"layout": [[{"concept": "sky"}]]}


def save(user, search=SKY, status=None):
    return call(user, "post", "saved-searches", {"name": "Skies", "search": search}, status)


def sky(user, **fields):
    return indexed_photo(user, {"sky/blue": 1}, **fields)


def answer(user, album, photo, approve, status=None):
    body = {"photos": ids(photo), "approve": approve}
    call(user, "post", f"albums/{album}/approvals", body, status)


def test_a_null_is_left_out_of_a_saved_search_as_of_any_search(owner):
    search = {"kind": "photo", "text": None, "\0": None}
    album = call(owner, "post", "saved-searches", {"name": "All", "search": search})["id"]
    assert call(owner, "get", f"albums/{album}/search") == {"kind": "photo"}


def test_the_album_follows_the_search(owner):
    first, grass = sky(owner), indexed_photo(owner, {"ground/grass": 1})
    album = save(owner, SKY | {"limit": 1})["id"]
    second = sky(owner)
    assert set(found(owner, album=album)) == set(ids(first, second))
    call(owner, "post", f"albums/{album}/remove", {"photos": ids(first)})
    call(owner, "post", f"albums/{album}/photos", {"photos": ids(grass)})
    assert call(owner, "get", f"albums/{album}")["count"] == 2
    assert set(shown(owner, album)) == set(ids(second, grass))
    assert call(owner, "get", f"albums/{album}/search") == SKY


def test_a_photo_that_no_longer_matches_leaves(owner):
    photo = sky(owner)
    photo.favourites.create(user=owner)
    album = save(owner, {"favourite": True})
    photo.favourites.all().delete()
    assert (album["count"], call(owner, "get", f"albums/{album['id']}")["count"]) == (1, 0)


def test_a_match_waits_for_its_owners_approval(owner, relative):
    in_one_household(owner, relative)
    album = save(owner)["id"]
    share(owner, album, {relative: "editor"})
    good, wrong = sky(owner), sky(owner)
    assert shown(relative, album) == found(relative) == published(album) == []
    assert [call(user, "get", f"albums/{album}")["waiting"] for user in (owner, relative)] == [2, 0]
    call(relative, "get", f"albums/{album}/search", status=404)
    answer(relative, album, good, True, status=404)
    answer(owner, album, good, True)
    answer(owner, album, wrong, False)
    later = sky(owner)
    assert shown(relative, album) == found(relative) == published(album) == ids(good)
    assert shown(owner, album, "approvals") == ids(later)

    share_library(owner)
    assert (len(shown(relative, album)), published(album)) == (3, ids(good))


def test_a_relatives_match_is_theirs_to_approve(owner, relative):
    in_one_household(owner, relative)
    share_library(relative)
    photo, album = sky(relative), save(owner)["id"]
    assert (shown(owner, album), published(album)) == (ids(photo), [])
    answer(owner, album, photo, True, status=404)
    share(owner, album, {relative: "viewer"})
    answer(relative, album, photo, True)
    assert published(album) == ids(photo)


def test_a_search_within_an_album_outlives_it(owner):
    inner = new_album(owner, photo := sky(owner))
    album = save(owner, SKY | {"album": inner})["id"]
    call(owner, "delete", f"albums/{inner}")
    assert call(owner, "get", f"albums/{album}")["cover"]["id"] == str(photo.id)


@pytest.mark.parametrize(
    "search", [{"hidden": True}, {"layout": [[{"concept": "ski"}]]}, {"examples": [uuid4()]}, []]
)
def test_a_search_that_cannot_be_saved_makes_no_album(owner, search):
    save(owner, search, status=400)
    assert not owner.albums.exists()
