"""Events on `classic` features, where a photo's layout is all that they can learn."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from albums.signals import hourly
from indexing.models import SemanticIndex
from indexing.stored_rows import as_row, save_row
from operations.exporting.events import placed_events
from retrieval.events.labels import label_photos_by_name
from retrieval.events.naming import best_event_names
from retrieval.events.tree import MAX_DEPTH
from retrieval.models import Event, EventLabel
from tests.family import call, found, ids, in_one_household, share_library
from tests.pictures import bare_photo, indexed_photo, picture, upload

POOL, LAWN, HILL = {"water/pool": 1}, {"ground/grass": 1}, {"mountain/far": 1}


def events(user, path="events"):
    reply = call(user, "get", path)
    return {event["name"]: event for event in (reply if path == "events" else reply["events"])}


def create(user, name, *examples, **fields):
    body = {"name": name, "examples": ids(*examples), **fields}
    return call(user, "post", "events", body, status=201)["id"]


def test_both_trees_are_there_for_a_new_user(owner):
    pool, hill = indexed_photo(owner, POOL), indexed_photo(owner, HILL)
    explored = events(owner, "explore")
    assert sum(event["category"] for event in explored.values()) == 11
    assert explored["Swimming pool"]["cover"]["id"] == str(pool.id)
    assert [explored[name]["count"] for name in ("Mountain", "Visits", "Wedding")] == [1, 2, 0]
    assert set(found(owner, event=explored["Visits"]["id"])) == set(ids(pool, hill))


def test_an_empty_library_explores_and_searches(owner):
    event = events(owner, "explore")["Beach"]
    assert (event["count"], event["cover"]) == (0, None)
    assert found(owner, event=event["id"], min_score=0) == []
    assert call(owner, "get", f"events/{event['id']}/questions") == []
    assert call(owner, "get", f"events/{event['id']}/learned") == {"phrases": [], "notice": ""}


def test_one_example_teaches_an_event_that_text_finds_by_name(owner):
    example, alike, other = (
        indexed_photo(owner, shares) for shares in (LAWN, {"ground/grass": 0.9}, HILL)
    )
    event = create(owner, "  Grandmá's ", example)
    assert found(owner, event=event) == found(owner, text="GRANDMA'S") == ids(example, alike)
    assert found(owner, event=event, min_score=0) == ids(example, alike, other)
    assert call(owner, "get", f"events/{event}/learned")["phrases"][0].startswith("grass")
    assert best_event_names(owner, [[alike.indexes.get().id]]) == ["Grandmá's"]


def test_examples_that_were_only_just_uploaded_are_indexed_at_once(api, owner):
    photo = upload(api, picture()).json()
    assert not SemanticIndex.objects.exists()
    event = call(owner, "post", "events", {"name": "New", "examples": [photo["id"]]})["id"]
    assert SemanticIndex.objects.count() == 1
    assert found(owner, event=event) == [photo["id"]]


def test_a_built_in_name_makes_an_event_of_its_own(owner):
    built_in = events(owner)["Beach"]["id"]
    made = create(owner, "Beach", indexed_photo(owner, LAWN))
    assert made != built_in
    call(owner, "delete", f"events/{made}", status=204)
    assert events(owner)["Beach"]["id"] == built_in


def test_a_label_beats_the_model_and_outlives_the_index(owner):
    wrong, missed = indexed_photo(owner, POOL), indexed_photo(owner, HILL)
    waiting = bare_photo(owner)
    event, parent = (events(owner)[name]["id"] for name in ("Swimming pool", "Out in town"))
    assert found(owner, event=event) == ids(wrong)
    answers = {"confirm": ids(missed, waiting), "reject": ids(wrong)}
    reply = call(owner, "post", f"events/{event}/labels", answers)
    assert (reply["confirmed"], reply["rejected"]) == (2, 1)
    for photo in (wrong, missed):
        save_row(photo, as_row(photo.indexes.get()))
    assert set(found(owner, event=parent)) == set(ids(missed, waiting))
    assert events(owner, "explore")["Swimming pool"]["count"] == 2
    assert call(owner, "get", f"events/{event}/questions") == []
    listed = call(owner, "get", f"events/{event}/labels")
    assert [tile["id"] for tile in listed["rejected"]] == ids(wrong)
    call(owner, "post", f"events/{event}/labels", {"clear": ids(wrong, missed, waiting)})
    assert found(owner, event=event) == ids(wrong)


def test_labelling_by_name_finds_or_makes_the_event(owner):
    first, second = bare_photo(owner), bare_photo(owner)
    event = label_photos_by_name(owner, "Café day", [first.id])
    assert label_photos_by_name(owner, " cafe  DAY", [first.id, second.id]) == event
    assert set(found(owner, event=str(event.id))) == set(ids(first, second))
    assert label_photos_by_name(owner, "wedding", [first.id]).built_in


def test_events_are_renamed_moved_deleted_and_restored(owner):
    photo = indexed_photo(owner, LAWN)
    trips, child = create(owner, "Trips"), create(owner, "Lawn", photo)
    moved = call(owner, "patch", f"events/{child}", {"name": "Picnics", "parent": trips})
    assert (moved["name"], moved["parent"]) == ("Picnics", trips)
    assert found(owner, event=trips) == ids(photo)
    circle = call(owner, "patch", f"events/{trips}", {"parent": child}, status=400)
    assert "into itself" in circle["detail"]
    call(owner, "delete", f"events/{trips}", status=204)
    assert events(owner)["Picnics"]["parent"] is None
    call(owner, "delete", f"events/{child}", status=204)
    call(owner, "post", "search", {"event": child}, status=400)
    call(owner, "post", f"events/{child}/restore")
    assert found(owner, event=child) == ids(photo)


def test_a_restored_event_gets_back_the_sub_events_that_were_not_moved_on(owner):
    def parents():
        return [events(owner)[name]["parent"] for name in ("Roma", "Pisa")]

    trips = create(owner, "Trips")
    summer = create(owner, "Summer", parent=trips)
    italy = create(owner, "Italy", parent=summer)
    rome, pisa = (create(owner, name, parent=italy) for name in ("Rome", "Pisa"))
    for event in (italy, summer):
        call(owner, "delete", f"events/{event}")
    call(owner, "patch", f"events/{rome}", {"name": "Roma"})
    call(owner, "patch", f"events/{pisa}", {"parent": None})
    assert parents() == [trips, None]
    exported = {event["name"]: event["parent"] for event in placed_events(owner)}
    assert exported["Roma"]["name"] == "Trips"
    assert call(owner, "post", f"events/{italy}/restore")["parent"] == trips
    assert parents() == [italy, None]

    call(owner, "delete", f"events/{italy}")
    Event.objects.exclude(deleted_at=None).update(deleted_at=timezone.now() - timedelta(31))
    hourly.send(None)
    assert parents() == [trips, None]
    call(owner, "post", f"events/{italy}/restore", status=404)


def test_restoring_an_event_nests_nothing_too_deep(owner):
    top = create(owner, "Top")
    create(owner, "Shallow", parent=top)
    parent = create(owner, "Deep", parent=top)
    call(owner, "delete", f"events/{top}")
    for level in range(1, MAX_DEPTH):
        parent = create(owner, f"Level {level}", parent=parent)
    call(owner, "post", f"events/{top}/restore")
    assert [events(owner)[name]["parent"] for name in ("Shallow", "Deep")] == [top, None]


def test_deleted_events_are_forgotten_and_built_in_ones_stay_away(owner):
    photo = bare_photo(owner)
    for name in ("Beach", "Mine"):
        call(owner, "delete", f"events/{label_photos_by_name(owner, name, [photo.id]).id}")
    Event.objects.exclude(deleted_at=None).update(deleted_at=timezone.now() - timedelta(31))
    hourly.send(None)
    assert not EventLabel.objects.exists()
    assert not {"Beach", "Mine"} & events(owner).keys()


def test_nesting_has_a_limit(owner):
    parent = None
    for level in range(MAX_DEPTH):
        parent = create(owner, f"Level {level}", parent=parent)
    reply = call(owner, "post", "events", {"name": "Deeper", "parent": parent}, status=400)
    assert "nest at most" in reply["detail"]


def test_one_teaches_and_the_household_gains_without_seeing_the_examples(owner, relative, outsider):
    in_one_household(owner, relative)
    private, theirs = indexed_photo(owner, LAWN), indexed_photo(relative, {"ground/grass": 0.9})
    parent = create(owner, "Ours")
    event = create(owner, "Allotment", private, bare_photo(owner), parent=parent)
    call(relative, "get", f"events/{event}", status=404)
    call(owner, "patch", f"events/{parent}", {"shared": True})
    assert found(relative, event=event, min_score=0) == ids(theirs)
    assert found(relative, text="allotment") == ids(theirs)
    shown = events(relative, "explore")["Allotment"]
    assert (shown["count"], shown["confirmed"], shown["mine"]) == (1, 0, False)
    for path in ("explore", *(f"events/{event}/{part}" for part in ("labels", "questions"))):
        assert str(private.id) not in str(call(relative, "get", path))
    call(relative, "patch", f"events/{event}", {"name": "Mine now"}, status=403)
    call(relative, "delete", f"events/{event}", status=403)
    call(relative, "post", "events", {"name": "Inside", "parent": event}, status=400)
    call(outsider, "get", f"events/{event}", status=404)

    share_library(relative)
    call(relative, "post", f"events/{event}/labels", {"reject": ids(theirs)})
    assert found(relative, event=event) == []
    assert str(theirs.id) in found(owner, event=event)


def test_another_users_photo_is_refused_like_one_that_does_not_exist(owner, outsider):
    event = create(owner, "Mine")
    said = {}
    for photo_id in (str(indexed_photo(outsider, LAWN).id), str(uuid4())):
        for path, body in [
            ("events", {"name": "Stolen", "examples": [photo_id]}),
            (f"events/{event}/labels", {"confirm": [photo_id]}),
            ("search", {"examples": [photo_id]}),
            ("search", {"not_examples": [photo_id]}),
            ("search", {"region": {"photo": photo_id, "box": [0, 0, 1, 1]}}),
        ]:
            detail = call(owner, "post", path, body, status=400)["detail"]
            assert "photo" in detail
            assert said.setdefault((path, *body), detail) == detail
        call(owner, "get", f"photos/{photo_id}/layout", status=404)
        call(owner, "post", f"photos/{photo_id}/explanation", {}, status=404)
    assert "Stolen" not in events(owner)


@pytest.mark.parametrize(
    "body", [{}, {"name": " "}, {"name": "x" * 101}, {"name": "a", "examples": ["1"]}]
)
def test_a_malformed_event_is_refused(owner, body):
    call(owner, "post", "events", body, status=400)


def test_exploring_takes_no_more_queries_for_more_photos_and_events(api, owner):
    def queries(photos):
        for _ in range(photos):
            create(owner, "Lawn", indexed_photo(owner, LAWN))
        api.get("/api/v1/explore")
        with CaptureQueriesContext(connection) as captured:
            assert api.get("/api/v1/explore").status_code == 200
        return len(captured)

    assert queries(1) == queries(10)
