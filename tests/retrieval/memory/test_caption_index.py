"""Search by what is written about photos, which needs no model."""

from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from albums.media.types import Face
from albums.photos.annotations import add_keywords, refresh_search_text, tag_people
from retrieval.scoring import word_lists
from retrieval.search import paging
from retrieval.search.running import Search
from tests.family import call, found, ids, in_one_household, share_library
from tests.pictures import bare_photo, indexed_photo


def written(photo, keywords=(), people=()):
    add_keywords(photo, keywords)
    tag_people(photo, [Face(name, None) for name in people])
    refresh_search_text(photo)
    return photo


def suggested(user, text):
    reply = call(user, "get", "search/suggestions", {"text": text})
    return [(suggestion["kind"], suggestion["text"]) for suggestion in reply]


@pytest.mark.parametrize(
    ("fields", "text", "matches"),
    [
        ({"caption": "Crème brûlée at Zoë's"}, "  CREME   brulee ", True),
        ({"caption": "Crème brûlée at Zoë's"}, "zoe’s creme", True),
        ({"caption": "On vacation"}, "cat", False),
        ({"caption": "A cat"}, "cat dog", False),
        ({"caption": "100% fun"}, "%", False),
        ({"filename": "IMG_4120.JPG"}, "img_4120.jpg", True),
        ({"filename": "IMG_4120.JPG"}, "4120", True),
        ({"filename": "IMG_4120.JPG"}, "412", False),
        ({"filename": "camping2019.jpg"}, "Camping", True),
        ({"filename": "1000268201_693bed8cb0.jpg"}, "bed", False),
        ({"filename": "20190821112136beach.jpg"}, "beach", True),
        ({"city": "São Paulo"}, "sao paulo", True),
        ({"caption": "東京の桜"}, "桜", True),
        ({"caption": "서울에서"}, "서울", True),
        ({"caption": "किताब"}, "ताब", False),
    ],
)
def test_whole_words_match_however_they_are_typed(owner, fields, text, matches):
    photo = written(bare_photo(owner, **fields))
    assert found(owner, text=text) == (ids(photo) if matches else [])


@given(st.text(max_size=30))
def test_spaces_and_case_do_not_change_a_texts_words(text):
    assert word_lists.words_of(f"  {text.casefold()}\t") == word_lists.words_of(text)


WORDS = st.sampled_from(["a", "at", "cat", "cats", "é", "桜", "東京の桜", "7", "77"])


LINE = st.lists(WORDS, min_size=1, max_size=3)


@given(st.lists(st.lists(LINE, max_size=3), max_size=8), LINE)
def test_a_pass_over_all_words_finds_what_reading_each_photo_does(photos, wanted):
    texts = ["\n".join(map(" ".join, lines)) for lines in photos]
    concordance = word_lists.Concordance(
        [
            word_lists.Passage(list(map(word_lists.numbered, some)))
            for some in (texts[:3], texts[3:])
        ]
    )
    has_all = [all(w in (t if w == "桜" else t.split()) for w in wanted) for t in texts]
    assert concordance.with_words(wanted).tolist() == has_all
    assert concordance.with_line(wanted).tolist() == [wanted in lines for lines in photos]
    begun = [word_lists.begins_a_word(wanted[0], text) for text in texts]
    assert concordance.completing(wanted[0]).tolist() == begun


def test_a_photo_is_found_by_its_new_caption_and_not_by_its_old(owner):
    photo = written(bare_photo(owner, caption="a kite"))
    assert found(owner, text="kite") == ids(photo)
    photo.caption = "a balloon"
    written(photo)
    assert (found(owner, text="kite"), found(owner, text="balloon")) == ([], ids(photo))


def test_a_photo_called_just_that_comes_first(owner):
    tagged = written(indexed_photo(owner, {}), keywords=["Boat"])
    named = written(bare_photo(owner, filename="boat.jpg"))
    passing = written(indexed_photo(owner, {}, caption="After the boat had left"))
    *exact, last = found(owner, text="boat")
    assert (set(exact), [last]) == (set(ids(tagged, named)), ids(passing))


def test_the_reply_says_why_only_annotations_were_searched(owner, settings, tmp_path):
    assert "classic" in call(owner, "post", "search", {"text": "dog"})["notice"]
    settings.FEATURES, settings.MODELS_DIR = "siglip2", tmp_path
    photo = written(bare_photo(owner), keywords=["dog"])
    reply = call(owner, "post", "search", {"text": "dog"})
    assert "not ready" in reply["notice"]
    assert [tile["id"] for tile in reply["results"]] == ids(photo)
    refusal = call(owner, "post", "search", {"layout": [[{"word": "dog"}]]}, status=400)
    assert "not ready" in refusal["detail"]
    assert "not ready" in call(owner, "get", "explore")["notice"]


@pytest.mark.parametrize("order", ["relevance", "date"])
@pytest.mark.parametrize("most_ids", [2, 5000])
def test_indexed_and_waiting_photos_share_the_pages(owner, outsider, order, most_ids, monkeypatch):
    monkeypatch.setattr(paging, "MOST_IDS_IN_SQL", most_ids)
    mine = []
    for day in range(9):
        fields = {"caption": "a kite", "timeline_at": datetime(2020, 1, 9) - timedelta(day)}
        photo = bare_photo(owner, **fields) if day % 2 else indexed_photo(owner, {}, **fields)
        mine.append(written(photo))
        written(indexed_photo(outsider, {}, **fields))
    seen, cursor = [], None
    for _ in range(5):
        query = {"text": "kite", "limit": 2, "order": order, "cursor": cursor}
        page = call(owner, "post", "search", query)
        seen, cursor = seen + [tile["id"] for tile in page["results"]], page["next"]
    assert cursor is None
    assert seen == ids(*mine) if order == "date" else sorted(seen) == sorted(ids(*mine))
    assert set(Search(owner, {"text": "kite"}).matching_ids()) == {photo.id for photo in mine}


def test_text_combines_with_layout_and_filters(owner):
    hazy, clear, _, _ = (
        written(indexed_photo(owner, {"sky/blue": share}, caption=caption))
        for share, caption in [(0.8, "a kite"), (0.9, "a kite"), (0, "a kite"), (1, "a hill")]
    )
    written(bare_photo(owner, caption="a kite"))
    query = {"text": "kite", "layout": [[{"concept": "sky"}]]}
    assert found(owner, **query) == ids(clear, hazy)
    assert found(owner, kind="video", **query) == []


@pytest.mark.parametrize("text", ["", "   ", "\u200b"])
def test_blank_text_asks_for_nothing(owner, text):
    photo = bare_photo(owner)
    assert found(owner, text=text) == ids(photo)


@pytest.mark.parametrize("text", ["x" * 2001, "a\0b", ["dog"]])
def test_impossible_text_is_refused_by_name(owner, text):
    assert call(owner, "post", "search", {"text": text}, status=400)["detail"].startswith("text:")


def test_suggestions_and_results_keep_to_what_may_be_seen(owner, relative, outsider):
    in_one_household(owner, relative)
    photo = written(bare_photo(owner, city="Málaga"), keywords=["Marathon"], people=["Aunt Mary"])
    written(bare_photo(owner, hidden=True), keywords=["Mask"])
    call(owner, "post", "events", {"name": "Market day"})
    of_photo = [("person", "Aunt Mary"), ("place", "Málaga"), ("keyword", "Marathon")]
    assert suggested(owner, " MA") == [("event", "Market day"), *of_photo]
    assert suggested(relative, "ma") == []
    assert not found(relative, text="marathon")
    share_library(owner)
    assert suggested(relative, "ma") == of_photo
    assert found(relative, text="marathon") == ids(photo)
    assert suggested(outsider, "ma") == []
