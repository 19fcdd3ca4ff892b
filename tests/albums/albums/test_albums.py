from datetime import datetime
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from albums.albums.contents import album_named
from albums.models import Photo
from tests.conftest import client_of
from tests.family import call, found, ids, new_album, published, share, share_library, shown
from tests.pictures import bare_photo, indexed_photo, picture, upload

pytestmark = pytest.mark.usefixtures("cousin")


def add(user, album, *photos, status=None):
    return call(user, "post", f"albums/{album}/photos", {"photos": ids(*photos)}, status)


def test_order_and_cover(owner):
    a, b, c = (bare_photo(owner, timeline_at=datetime(year, 1, 1)) for year in (2001, 2002, 2003))
    album = new_album(owner, b, c, a)
    assert shown(owner, album) == ids(a, b, c)
    changed = call(owner, "patch", f"albums/{album}", {"order": "newest", "cover": c.id})
    assert (changed["cover"]["id"], changed["count"]) == (str(c.id), 3)
    call(owner, "post", f"albums/{album}/move", {"photos": ids(a), "before": b.id})
    assert shown(owner, album) == published(album) == ids(c, a, b)
    call(owner, "post", f"albums/{album}/move", {"photos": ids(a, c), "before": None})
    add(owner, album, old := bare_photo(owner, timeline_at=datetime(1950, 1, 1)))
    first = call(owner, "get", f"albums/{album}/photos?limit=3")
    rest = call(owner, "get", f"albums/{album}/photos?cursor={first['next']}")
    assert [tile["id"] for tile in first["results"] + rest["results"]] == ids(b, a, c, old)
    assert rest["next"] is None


def test_an_album_is_found_by_its_name_as_typed(owner, relative):
    album = album_named(owner, "Été 2019", "By the sea")
    assert album_named(owner, " ete  2019") == album != album_named(relative, "Été 2019")


@pytest.mark.parametrize("role", ["viewer", "contributor", "editor"])
def test_what_each_role_may_do(owner, relative, role):
    photo = bare_photo(owner)
    album = new_album(owner, photo)
    share(owner, album, {relative: role})
    client, url = client_of(relative), f"/api/v1/albums/{album}"
    replies = {
        "see": client.get(f"{url}/photos"),
        "add": client.post(f"{url}/photos", {"photos": ids(bare_photo(relative))}),
        "rename": client.patch(url, {"name": "Ours"}),
        "move": client.post(f"{url}/move", {"photos": ids(photo), "before": None}),
        "approve": client.post(f"{url}/approvals", {"photos": ids(photo), "approve": True}),
        "trash": client.delete(f"/api/v1/photos/{photo.id}"),
        "remove": client.post(f"{url}/remove", {"photos": ids(photo)}),
        "share": client.put(f"{url}/sharing", {"household": "editor", "members": []}),
        "delete": client.delete(url),
    }
    allowed = {"viewer": "see", "contributor": "see add", "editor": "see add rename move remove"}
    assert [act for act, reply in replies.items() if reply.status_code != 404] == allowed[
        role
    ].split()
    assert all(replies[act].status_code < 300 for act in allowed[role].split())


def test_deleting_an_album_keeps_its_photos(owner, relative):
    album = new_album(owner, photo := bare_photo(owner))
    share(owner, album, {relative: "viewer"})
    call(owner, "delete", f"albums/{album}")
    assert (found(owner), found(relative)) == (ids(photo), [])


def test_every_id_in_a_write_is_checked(owner, relative, outsider):
    mine, private = bare_photo(owner), bare_photo(relative)
    album = new_album(owner)
    for bad in (private.id, uuid4()):
        both = {"photos": [mine.id, bad]}
        for path in ("photos", "remove"):
            call(owner, "post", f"albums/{album}/{path}", both, status=404)
        call(owner, "post", "albums", {"name": "New", **both}, status=404)
        call(owner, "post", "hidden", {"hidden": True, **both}, status=404)
        call(owner, "patch", f"albums/{album}", {"cover": bad}, status=404)
        call(owner, "post", f"albums/{album}/move", {"photos": [], "before": bad}, status=404)
    stranger = {"household": None, "members": [{"user": outsider.id, "role": "viewer"}]}
    call(owner, "put", f"albums/{album}/sharing", stranger, status=404)
    call(relative, "post", "search", {"album": album}, status=404)
    assert [each["count"] for each in call(owner, "get", "albums")["albums"]] == [0]
    assert found(owner) == ids(mine)


def test_an_upload_does_not_reveal_that_a_relative_has_the_file(owner, relative):
    first, second = (upload(client_of(user), picture(1)) for user in (owner, relative))
    assert first.status_code == second.status_code == 201
    assert first.json()["id"] != second.json()["id"]


def test_a_relatives_photo_in_my_album_is_not_passed_on(owner, relative, cousin):
    theirs = new_album(relative, photo := bare_photo(relative))
    share(relative, theirs, {owner: "editor"})
    mine = new_album(owner, photo)
    call(owner, "patch", f"albums/{mine}", {"cover": photo.id})
    share(owner, mine, {cousin: "editor"})
    assert shown(owner, mine) == ids(photo)
    assert shown(cousin, mine) == found(cousin) == published(mine) == []
    summary = call(cousin, "get", f"albums/{mine}")
    assert (summary["count"], summary["cover"], summary["first_at"]) == (0, None, None)

    share(relative, theirs)
    assert shown(owner, mine) == found(owner) == []
    call(owner, "get", f"photos/{photo.id}", status=404)


def test_an_album_stops_sharing_the_photos_of_someone_who_is_out_of_it(owner, relative, cousin):
    album = new_album(owner)
    share(owner, album, {relative: "contributor", cousin: "contributor"})
    add(relative, album, bare_photo(relative))
    add(cousin, album, staying := bare_photo(cousin))
    share(owner, album, {cousin: "viewer"})
    assert found(owner) == published(album) == ids(staying)
    call(cousin, "post", f"albums/{album}/leave")
    assert found(owner) == published(album) == []


@pytest.mark.parametrize("change", [{"hidden": True}, {"trashed_at": "2024-01-01T00:00Z"}])
def test_hidden_and_trashed_photos_are_in_nobody_elses_view(owner, relative, change):
    photo = indexed_photo(owner, {"sky/blue": 1}, lat=1, lon=2, city="Ghent")
    album = new_album(owner, photo)
    call(owner, "patch", f"albums/{album}", {"cover": photo.id})
    share(owner, album, household="editor")
    share_library(owner)
    call(owner, "post", f"photos/{photo.id}/comments", {"text": "Look"})

    def sightings():
        replies = [
            found(relative),
            found(relative, layout=[[{"concept": "sky"}]]),
            shown(relative, album),
            published(album),
            call(relative, "post", "timeline", {})["months"],
            call(relative, "get", "albums")["albums"][0]["count"],
            call(relative, "get", "albums")["albums"][0]["cover"],
            call(relative, "get", "news")["photos"],
            call(relative, "get", "news")["reactions"],
            call(relative, "get", "news/photos")["results"],
            client_of(relative).get(f"/api/v1/photos/{photo.id}/comments").status_code != 404,
        ]
        return {bool(reply) for reply in replies}

    assert sightings() == {True}
    Photo.objects.update(**change)
    assert sightings() == {False}
    assert found(relative, hidden=True) == found(relative, trashed=True) == []
    for part in ("", "/thumbnail", "/preview", "/original"):
        call(relative, "get", f"photos/{photo.id}{part}", status=404)


def test_a_disabled_users_shares_end_at_once_and_return_with_them(owner, relative, cousin):
    album = new_album(relative, bare_photo(relative))
    share(relative, album, household="contributor")
    share_library(relative)
    add(cousin, album, bare_photo(cousin))
    for active, count in [(False, 0), (True, 2)]:
        User.objects.filter(id=relative.id).update(is_active=active)
        assert len(found(owner)) == len(published(album)) == count


@pytest.mark.parametrize("how", ["library", "album"])
def test_shared_photos_are_found_by_every_kind_of_search(owner, relative, outsider, how):
    photo = indexed_photo(relative, {"sky/blue": 1}, search_text="kite.jpg", city="Ghent")
    example = indexed_photo(owner, {"sky/blue": 1})
    event = call(owner, "post", "events", {"name": "Flying", "examples": ids(example)})["id"]
    queries = [
        {"layout": [[{"concept": "sky"}]]},
        {"text": "kite"},
        {"examples": ids(example), "min_score": 0},
        {"event": event, "min_score": 0},
        {"place": "Ghent"},
        {"owner": str(relative.id)},
    ]
    assert not any(str(photo.id) in found(owner, **query) for query in queries)
    if how == "library":
        share_library(relative)
    else:
        share(relative, new_album(relative, photo), {owner: "viewer"})
    for query in queries:
        assert str(photo.id) in found(owner, **query)
        assert str(photo.id) not in found(owner, **query | {"owner": "mine"})
    assert found(outsider, owner=str(relative.id)) == []


def test_a_photo_that_relatives_both_hold_shows_once(owner, relative, cousin):
    mine = bare_photo(owner)
    theirs = bare_photo(
        relative, sha256=mine.sha256, timeline_at=datetime(1999, 1, 1), city="Ghent"
    )
    share_library(owner)
    share_library(relative)
    assert (found(owner), found(relative), len(found(cousin))) == (ids(mine), ids(theirs), 1)
    assert call(owner, "post", "timeline", {})["months"] == [{"month": "2020-01", "count": 1}]
    assert found(owner, taken_to="1999-12-31") == []
    assert found(owner, place="Ghent") == found(owner, owner=str(relative.id)) == ids(theirs)

    album = new_album(relative, theirs)
    share(relative, album, household="editor")
    assert shown(owner, album) == found(owner, album=album) == ids(theirs)
    add(owner, album, mine)
    assert (shown(owner, album), published(album)) == (ids(mine), ids(theirs))
    assert call(cousin, "get", f"albums/{album}")["count"] == 1
    call(owner, "post", f"albums/{album}/remove", {"photos": ids(mine)})
    assert shown(owner, album) == []


def test_the_list_takes_as_many_queries_for_many_albums_as_for_one(owner, relative):
    def queries_after_adding(count):
        for _ in range(count):
            share(relative, new_album(relative, bare_photo(relative)), {owner: "viewer"})
        client = client_of(owner)
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/api/v1/albums").json()["albums"]
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(5)


def test_a_removal_is_undone_by_whoever_made_it(owner, relative, cousin):
    granted, private = bare_photo(relative), bare_photo(cousin)
    share_library(cousin)
    album = new_album(owner, private)
    share(owner, album, household="editor")
    add(relative, album, granted)
    both = {"photos": ids(granted, private)}
    call(owner, "post", f"albums/{album}/remove", both)
    call(cousin, "post", f"albums/{album}/remove/undo", both, status=404)
    call(owner, "post", f"albums/{album}/remove/undo", both)
    assert (len(shown(owner, album)), published(album)) == (2, ids(granted))

    call(owner, "post", f"albums/{album}/remove", both)
    share(owner, album)
    call(owner, "post", f"albums/{album}/remove/undo", both)
    assert (shown(owner, album), published(album)) == (ids(private), [])


def test_a_photo_whose_file_becomes_a_relatives_shows_once(owner, relative):
    mine, theirs = bare_photo(owner), bare_photo(relative)
    share_library(relative)
    theirs.sha256 = mine.sha256
    theirs.save()
    assert found(owner) == ids(mine)


def test_a_second_removal_is_undone_as_the_entry_then_was(owner):
    photo = bare_photo(owner)
    album = new_album(owner, photo)
    call(owner, "post", f"albums/{album}/remove", {"photos": ids(photo)})
    # As when a guest sends it again.
    photo.album_entries.create(album_id=album, added_by=owner)
    call(owner, "post", f"albums/{album}/remove", {"photos": ids(photo)})
    call(owner, "post", f"albums/{album}/remove/undo", {"photos": ids(photo)})
    assert (shown(owner, album), published(album)) == (ids(photo), [])
