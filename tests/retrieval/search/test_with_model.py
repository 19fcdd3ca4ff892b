"""Every kind of search through the API, on real photos and the real model."""

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from albums.photos.annotations import refresh_search_text
from indexing.extractors.indexer import load_indexer, model_input
from indexing.stored_rows import save_row
from retrieval.events.naming import best_event_names
from retrieval.memory import text_encoder
from tests.family import call, found, ids, in_one_household, share_library
from tests.pictures import bare_photo
from tests.samples import SUBJECTS, snapshots
from tests.shared import needs_shared

pytestmark = needs_shared
EACH = 6
LEFT, RIGHT = [0, 0, 0.45, 1], [0.55, 0, 1, 1]


@pytest.fixture(scope="module")
def rows(models):
    indexer = load_indexer("siglip2", models)
    images = {s: [Image.open(path).convert("RGB") for path in snapshots(s, EACH)] for s in SUBJECTS}
    pair = np.hstack([images["bicycle"][0], images["snow"][0]])
    images["pair"] = [Image.fromarray(pair), Image.fromarray(pair[:, ::-1])]
    return {
        subject: [indexer.index(model_input("siglip2", image)) for image in of_subject]
        for subject, of_subject in images.items()
    }


@pytest.fixture
def add(owner, rows, settings):
    settings.FEATURES = "siglip2"

    def add(subject, user=owner):
        photos = [bare_photo(user, filename=subject) for _ in rows[subject]]
        for photo, row in zip(photos, rows[subject], strict=True):
            save_row(photo, row)
        return photos

    return add


@pytest.fixture
def photos(add):
    return {subject: add(subject) for subject in SUBJECTS}


def search(user, **query):
    return call(user, "post", "search", query)["results"]


def subjects(user, **query):
    return [tile["filename"] for tile in search(user, **query)]


def mostly(shown, subject):
    return shown[:4] == [subject] * 4 and len(shown) <= EACH + 2


def test_text_finds_what_is_shown_and_nothing_that_is_absent(owner, photos):
    assert mostly(subjects(owner, text="snow"), "snow")
    assert mostly(subjects(owner, text="une bicyclette"), "bicycle")
    assert search(owner, text="  SNOW ") == search(owner, text="snow")
    assert search(owner, text="giraffe") == []
    for text in ("giraffe", "🦒", "!?", "long " * 400):
        assert len(search(owner, text=text, min_score=0)) == 3 * EACH


def test_a_passing_mention_matches_but_does_not_lead(owner, photos):
    photo = photos["beach"][0]
    photo.caption = "No snow here"
    refresh_search_text(photo)
    assert found(owner, text="snow").index(str(photo.id)) >= 3


def test_a_word_is_an_icon_with_a_place_and_an_opposite(owner, add):
    add("beach")
    on_left, on_right = add("pair")
    for box, best in ((LEFT, on_left), (RIGHT, on_right)):
        assert found(owner, layout=[[{"word": "bicycle", "box": box}]], min_score=0)[0] == str(
            best.id
        )
    assert subjects(owner, layout=[[{"word": "bicycle", "not": True}]]) == ["beach"] * EACH
    mixed = {"layout": [[{"word": "bicycle", "box": LEFT}, {"concept": "people"}]]}
    why = call(owner, "post", f"photos/{on_left.id}/explanation", mixed)
    cells = np.array(why["layout"][0][0]["cells"])
    assert cells[:, :3].max() > cells[:, 4:].max()
    assert why["score"] == pytest.approx(min(term["truth"] for term in why["layout"][0]))


def test_examples_a_region_and_a_picture_find_the_same_subject(api, owner, photos):
    examples = ids(*photos["snow"][:2])
    assert mostly(subjects(owner, examples=examples), "snow")
    region = {"photo": str(photos["bicycle"][0].id), "box": [0.1, 0.2, 0.9, 1]}
    assert subjects(owner, region=region, min_score=0)[:3] == ["bicycle"] * 3
    body = {"file": SimpleUploadedFile("new.jpg", snapshots("snow", EACH + 1)[-1].read_bytes())}
    token = api.post("/api/v1/search/picture", body, format="multipart").json()["picture"]
    assert subjects(owner, picture=token, min_score=0)[:3] == ["snow"] * 3


@pytest.mark.parametrize("kind", ["text", "examples"])
def test_not_this_pushes_its_like_away(owner, photos, kind):
    query = (
        {"text": "outdoors"}
        if kind == "text"
        else {"examples": ids(photos["beach"][0], photos["snow"][0])}
    )

    def snow_score(**more):
        tiles = search(owner, min_score=0, **query, **more)
        return sum(tile["score"] for tile in tiles if tile["id"] in ids(*photos["snow"][3:]))

    assert snow_score(not_examples=ids(*photos["snow"][1:3])) < snow_score()


def test_built_in_events_work_from_their_names_and_then_need_no_model(owner, photos, monkeypatch):
    text_encoder.kept_direction.cache_clear()
    explored = {event["name"]: event for event in call(owner, "get", "explore")["events"]}
    assert explored["Beach"]["cover"]["filename"] == "beach"
    assert explored["Wedding"]["count"] == 0
    assert explored["Visits"]["count"] >= explored["Beach"]["count"] >= 4
    row_ids = [photo.indexes.get().id for photo in photos["beach"]]
    assert best_event_names(owner, [row_ids, []]) == ["Beach", None]
    text_encoder.kept_direction.cache_clear()
    monkeypatch.setattr(text_encoder, "tower", lambda: pytest.fail("the text tower was used"))
    assert text_encoder.kept_direction("the beach").shape == (768,)


def test_confirming_a_photo_loses_none_that_the_name_found(owner, photos):
    event = next(e["id"] for e in call(owner, "get", "events") if e["name"] == "Playing outside")
    before = found(owner, event=event)
    call(owner, "post", f"events/{event}/labels", {"confirm": before[:1]})
    assert len(before) > 1
    assert set(found(owner, event=event)) >= set(before)


def test_a_meaningless_name_is_learned_from_answers(owner, photos):
    event = call(
        owner, "post", "events", {"name": "Uncle Bo's", "examples": ids(photos["snow"][0])}
    )["id"]
    for _ in range(6):
        asked = call(owner, "get", f"events/{event}/questions")[0]
        answer = "confirm" if asked["filename"] == "snow" else "reject"
        reply = call(owner, "post", f"events/{event}/labels", {answer: [asked["id"]]})
    assert reply["confirmed"] + reply["rejected"] == 7
    assert subjects(owner, event=event, min_score=0)[:EACH] == ["snow"] * EACH
    assert mostly(subjects(owner, text="uncle bo's"), "snow")


def test_only_photos_that_may_be_seen_shape_the_results(owner, relative, add):
    in_one_household(owner, relative)
    add("beach")
    alone = search(owner, text="snow", min_score=0)
    theirs = add("snow", relative)
    beside = search(owner, text="snow", min_score=0)
    assert [t["score"] for t in beside] == pytest.approx([t["score"] for t in alone], abs=1e-4)
    share_library(relative)
    for query in (
        {"text": "snow"},
        {"layout": [[{"word": "snow"}]]},
        {"examples": ids(*theirs[:2])},
    ):
        assert mostly(subjects(owner, **query), "snow")
