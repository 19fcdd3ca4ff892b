"""Each thing that a search, icon, event or album can name meets each of its fates."""

import re

import numpy as np
import pytest
from django.apps import apps
from django.db import models
from rest_framework import serializers

from retrieval.memory.verdict import Verdict
from retrieval.search import references
from retrieval.search.query import QuerySerializer
from tests.family import call, found, ids, new_album, shown
from tests.retrieval.icons.test_icons import LEFT, do_the_work, finds, photos, teach
from tests.retrieval.saved import world as acts
from tests.retrieval.saved.world import FATES, World, fates_of

ANY_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}")
WATER = [{"concept": "water"}]
# Each place in a query that names something: its kind, and a search that names it there.
PLACES = {
    "examples": ("photo", lambda id: {"examples": [id]}),
    "not_examples": ("photo", lambda id: {"not_examples": [id]}),
    "region.photo": ("photo", lambda id: {"region": {"photo": id, "box": LEFT}}),
    "picture": ("picture", lambda id: {"picture": id}),
    "layout.icon": ("icon", lambda id: {"layout": [WATER, [{"icon": id}]]}),
    "event": ("event", lambda id: {"event": id}),
    "people": ("person", lambda id: {"people": [id]}),
    "album": ("album", lambda id: {"album": id}),
    "owner": ("owner", lambda id: {"owner": id}),
}
NAMING_NOTHING = {
    *("layout.concept", "layout.word", "layout.box", "layout.not", "region.box", "text", "similar"),
    *("taken_from", "taken_to", "kind", "place", "bounds", "favourite", "hidden", "trashed"),
    *("min_score", "order", "limit", "cursor"),
}
# The columns of icons, events, albums and saved searches that hold an id, by what tests them.
COLUMNS = {
    "saved searches": {"SavedSearch.body", "SavedSearch.ran", "SavedSearch.names"},
    "icons": {"Icon.parts", "Example.photo"},
    "events": {"Event.parent", "EventLabel.photo"},
    "albums": {"Album.cover", "AlbumPhoto.photo"},
    "nothing, as it is a box or goes with its row": {
        *("Example.box", "Example.icon", "EventLabel.event", "AlbumPhoto.album"),
        "SavedSearch.album",
    },
    "nothing, as it is the key of what an export held": {"Album.origin", "Event.origin"},
    "nothing, as users are never deleted": {
        *("Icon.owner", "Event.owner", "EventLabel.user", "Album.owner", "AlbumPhoto.added_by")
    },
}


def leaves(field, path=()):
    if isinstance(field, serializers.Serializer):
        for name, inner in field.fields.items():
            yield from leaves(inner, (*path, name))
    elif hasattr(field, "child"):
        yield from leaves(field.child, path)
    else:
        yield ".".join(path)


def test_every_field_of_a_query_is_covered_or_names_nothing():
    assert set(leaves(QuerySerializer())) == PLACES.keys() | NAMING_NOTHING
    assert {kind for kind, _ in PLACES.values()} == set(references.KINDS)
    assert {fate.kind for fate in FATES if fate.lost} == set(references.KINDS)


def test_every_column_that_can_hold_an_id_is_covered():
    covered = set().union(*COLUMNS.values())
    tables = {column.split(".")[0] for column in covered}
    assert covered == {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.get_fields()
        if model.__name__ in tables and field.concrete and field.name != "id"
        if field.is_relation or isinstance(field, (models.JSONField, models.UUIDField))
    }


@pytest.fixture
def world(owner, relative, fate, monkeypatch):
    # Made-up photos have no word cells to search a region by, and no file for a merge to check.
    def everything(view, *_):
        return Verdict(np.ones(len(view.matrices), np.float32))

    monkeypatch.setattr("retrieval.search.running.region_verdict", everything)
    monkeypatch.setattr("albums.photos.renditions.readable_path", lambda file: None)
    return World(owner, relative, fate.theirs)


def each(fates):
    return pytest.mark.parametrize("fate", fates, ids=str)


def save(world, search):
    return call(world.user, "post", "saved-searches", {"name": "Kept", "search": search})["id"]


@pytest.mark.parametrize(
    ("place", "fate"),
    [(place, fate) for place, (kind, _) in PLACES.items() for fate in fates_of(kind)],
    ids=str,
)
def test_a_saved_search_goes_on_and_says_what_is_missing(world, place, fate):
    user, naming = world.user, PLACES[place][1]
    rest = {"layout": [WATER], "min_score": 0}
    search = rest | naming(world[fate.kind])
    album = save(world, search)
    before = set(shown(user, album))
    assert before

    (newcomer,) = photos(user, 1, left="lake")
    fate.befall(world)
    heir = world.kept and str(world.kept.id) if fate.kind == "photo" else world.heir
    whole = rest | naming(heir) if heir else search
    summary = call(user, "get", f"albums/{album}")
    told = call(user, "get", f"albums/{album}/search/state")
    assert call(user, "get", f"albums/{album}/search") == whole
    assert told["left"] == (rest if fate.lost else whole)

    if fate.lost and place in ("album", "owner"):
        # Without the place to look in, it would spread over the whole library.
        assert (told["state"], summary["paused"]) == ("paused", True)
        assert set(shown(user, album)) == before & set(found(user))
    else:
        assert told["state"] == ("incomplete" if fate.lost else "running")
        assert not summary["paused"]
        assert set(shown(user, album)) == set(found(user, **told["left"]))
        assert not fate.lost or str(newcomer.id) in shown(user, album)

    said = " ".join(told["notes"])
    expected = "" if place == "not_examples" and not fate.lost else fate.says
    assert expected in said if expected else not said
    assert not ANY_ID.search(said)
    if fate.lost:
        unsaved = call(user, "post", "search/names", search)
        assert (len(unsaved["notes"]), unsaved["left"]) == (1, rest)


@each(fates_of("icon"))
def test_an_icon_goes_on_and_says_what_is_missing(world, fate):
    """The thing is a part of a combined icon, which is what the user searches by."""
    (lake,) = photos(world.user, 1, left="lake")
    parts = [world["icon"], "water"]
    whole = world.do("post", "icons", name="Camping", parts=parts, shared=True)["id"]
    assert finds(world.user, icon=whole) == set(ids(*world.tents, world.example, lake))
    fate.befall(world)
    icons = {icon["id"]: icon for icon in call(world.user, "get", "icons")}
    if fate.befall in acts.PARTINGS:
        assert not icons
        return
    is_lost = fate.lost and fate.befall != acts.unshare_icon
    tents = [] if is_lost else world.tents
    assert finds(world.user, icon=whole) & set(ids(*world.tents, lake)) == set(ids(*tents, lake))
    notice = icons[whole]["notice"]
    assert notice.endswith("It goes on with the others.") if is_lost else not notice
    assert not ANY_ID.search(notice)
    assert not (fate.theirs and "Tent" in notice)
    if fate.befall == acts.purge:
        assert "no boxes left" in icons[world["icon"]]["notice"]


@each(fates_of("photo"))
def test_an_icon_outlives_one_of_its_photos(world, fate):
    user = world.user
    icon = teach(user, "Tent", world.example)
    call(user, "post", f"icons/{icon}/examples", {"photo": world.tents[0].id, "box": LEFT})
    do_the_work()
    fate.befall(world)
    assert finds(user, icon=icon) >= set(ids(*world.tents))
    boxes = {box["photo"] for box in call(user, "get", f"icons/{icon}/examples")}
    assert boxes == set(ids(world.tents[0], *filter(None, [world.kept])))
    (described,) = call(user, "get", "icons")
    assert described["picture"]["photo"] in boxes
    is_off_show = fate.befall not in (acts.purge, *acts.MERGES)
    assert ("It has 1 box on" in described["notice"]) == is_off_show


@each(fates_of("photo"))
def test_an_event_says_what_became_of_its_only_example(world, fate):
    user = world.user
    event = call(user, "post", "events", {"name": "Camp", "examples": ids(world.example)})["id"]
    before = set(found(user, event=event)) & set(ids(*world.tents))
    assert before
    fate.befall(world)
    notice = call(user, "get", f"events/{event}/learned")["notice"]
    if fate.lost:
        assert notice.startswith("It has no example photos")
    else:
        assert set(found(user, event=event)) >= before
        assert ("hidden or in the trash" in notice) == (fate.befall not in acts.MERGES)
    confirmed = call(user, "get", f"events/{event}/labels")["confirmed"]
    assert [tile["id"] for tile in confirmed] == ids(*filter(None, [world.kept]))


@each([fate for fate in fates_of("event") if fate.lost and fate.befall not in acts.PARTINGS])
def test_an_event_outlives_the_event_above_it(world, fate):
    body = {"parent": world["event"], "examples": ids(world.example), "shared": True}
    below = world.do("post", "events", name="Campfire", **body)["id"]
    fate.befall(world)
    assert call(world.user, "get", f"events/{below}")["parent"] is None
    assert str(world.example.id) in found(world.user, event=below)


@each(fates_of("photo"))
def test_an_album_outlives_its_cover(world, fate):
    user, other = world.user, world.tents[0]
    album = new_album(user, other, world.example)
    call(user, "patch", f"albums/{album}", {"cover": world.example.id})
    fate.befall(world)
    summary = call(user, "get", f"albums/{album}")
    left = ids(other, *filter(None, [world.kept]))
    assert (summary["cover"]["id"], summary["count"]) == (left[-1], len(left))
    assert set(shown(user, album)) == set(left)
