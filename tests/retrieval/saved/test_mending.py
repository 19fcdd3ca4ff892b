"""Warnings before a deletion, and the ways back after one."""

import pytest

from tests.family import call, found, ids, new_album, published, shown
from tests.retrieval.icons.test_icons import finds, photos, teach
from tests.retrieval.saved import world as acts
from tests.retrieval.saved.world import World

WATER = {"layout": [[{"concept": "water"}]]}


@pytest.fixture
def world(owner, relative):
    return World(owner, relative, theirs=False)


def save(user, search, name="Kept"):
    return call(user, "post", "saved-searches", {"name": name, "search": search})["id"]


def state(user, album):
    return call(user, "get", f"albums/{album}/search/state")["state"]


def dependents(user, **things):
    reply = call(user, "post", "dependents", things)
    return {kind: [one["name"] for one in named] for kind, named in reply.items() if named}


def test_a_search_with_too_little_left_pauses_until_the_thing_is_restored(owner, world):
    album = save(owner, {"layout": [[{"icon": world["icon"]}]], "kind": "photo"})
    before = set(shown(owner, album))
    acts.delete_icon(world)
    later = world.new_photo()
    assert [listed["paused"] for listed in call(owner, "get", "albums")["albums"]] == [True]
    assert set(shown(owner, album)) == before
    call(owner, "post", f"icons/{world['icon']}/restore")
    assert set(shown(owner, album)) == before | set(ids(later))
    assert state(owner, album) == "running"


def test_what_is_left_of_a_canvas_must_still_ask_for_something(owner, world):
    album = save(owner, {"layout": [[{"icon": world["icon"]}, {"concept": "water", "not": True}]]})
    acts.delete_icon(world)
    assert (state(owner, album), len(shown(owner, album))) == ("paused", 3)


def test_an_incomplete_search_shares_nothing_new_and_keeps_its_approvals(owner, world):
    (lake,) = photos(owner, 1, left="lake")
    album = save(owner, {"layout": [*WATER["layout"], [{"icon": world["icon"]}]]})
    call(owner, "post", f"albums/{album}/approvals", {"photos": ids(*world.tents), "approve": True})
    acts.delete_icon(world)
    assert set(shown(owner, album)) == set(ids(lake, *world.tents))
    assert set(published(album)) == set(ids(*world.tents))


def test_undoing_a_merge_gives_a_search_its_person_back(owner, world):
    album = save(owner, {"people": [world["person"]]})
    annas = world.new_photo()
    merged = world.do("post", f"people/{world['person']}/merge", into=world.tag(annas, "Anna"))
    assert set(shown(owner, album)) == set(ids(world.example, annas))
    call(owner, "post", f"edits/{merged['edit']}/undo")
    assert shown(owner, album) == ids(world.example)


def test_an_edited_search_keeps_what_was_added_by_hand(owner, world):
    (lake,) = photos(owner, 1, left="lake")
    album = save(owner, {"people": [world["person"]]})
    call(owner, "post", f"albums/{album}/photos", {"photos": ids(world.tents[0])})
    for refused in ({"album": album}, {"hidden": True}, {"layout": "sky"}, []):
        call(owner, "put", f"albums/{album}/search", refused, 400)
    assert call(owner, "put", f"albums/{album}/search", WATER) == WATER
    assert set(shown(owner, album)) == set(ids(lake, world.tents[0]))


def test_a_deletion_is_told_what_depends_on_it(owner, relative, world):
    example = ids(world.example)
    save(owner, {"examples": example}, "Alike")
    save(owner, WATER | {"not_examples": example}, "Unlike")
    save(owner, {"event": world["event"], "album": world["album"]}, "Trips")
    world.do("post", "icons", name="Camping", parts=[world["icon"], "water"])
    by_photo = {"searches": ["Alike"], "icons": ["Tent"], "events": ["Camp"]}
    assert dependents(owner, photos=example) == by_photo
    assert dependents(owner, icon=world["icon"]) == {"icons": ["Camping"]}
    for kind in ("event", "album"):
        assert dependents(owner, **{kind: world[kind]}) == {"searches": ["Trips"]}
    assert dependents(owner, trash=True) == dependents(owner, album=new_album(owner)) == {}
    assert dependents(relative, photos=example, icon=world["icon"]) == {}
    acts.trash(world)
    assert dependents(owner, trash=True) == by_photo


def test_the_parts_of_a_combined_icon_can_be_changed(owner, world):
    (kite,), (lake,) = photos(owner, 1, left="kite"), photos(owner, 1, left="lake")
    whole = world.do("post", "icons", name="Camping", parts=[world["icon"], "water"])["id"]
    acts.delete_icon(world)
    renamed = world.do("patch", f"icons/{whole}", name="Outing", parts=[world["icon"], "water"])
    assert renamed["deleted_parts"] == [{"id": world["icon"], "name": "Tent"}]
    kites = teach(owner, "Kite", kite)
    assert world.do("patch", f"icons/{whole}", parts=[kites, "water"])["notice"] == ""
    assert finds(owner, icon=whole) == set(ids(kite, lake))
    for icon, parts in ((whole, []), (whole, [whole]), (whole, [world["icon"]]), (kites, ["sky"])):
        call(owner, "patch", f"icons/{icon}", {"parts": parts}, 400)


def test_a_relative_keeps_an_event_whose_examples_are_in_the_trash(owner, relative, world):
    theirs = photos(relative, 1, left="tent")
    before = found(relative, event=world["event"])
    acts.trash(world)
    assert found(relative, event=world["event"]) == before
    assert ids(*theirs)[0] in before
    assert call(relative, "get", f"events/{world['event']}/learned")["notice"] == ""
