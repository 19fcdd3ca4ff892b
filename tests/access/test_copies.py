"""Two relatives hold the same file, and only one has said anything about it."""

import pytest

from tests.family import call, found, ids, in_one_household, share_library
from tests.pictures import indexed_photo


@pytest.fixture
def copies(owner, relative):
    in_one_household(owner, relative)
    # Indexed apart, so that only a label can lead from one to the other.
    mine = indexed_photo(owner, {"sky/blue": 1})
    return mine, indexed_photo(relative, {"water/river": 1}, sha256=mine.sha256)


def test_a_relatives_caption_finds_my_copy_once_they_share_theirs(owner, relative, copies):
    mine, theirs = copies
    call(relative, "patch", f"photos/{theirs.id}", {"caption": "Regatta"})
    assert found(owner, text="regatta") == []
    share_library(relative)
    assert found(owner, text="regatta") == found(owner, text="regatta", owner="mine") == ids(mine)
    assert call(owner, "get", "search/suggestions?text=rega")[0]["text"] == "Regatta"
    assert call(owner, "post", f"photos/{mine.id}/explanation", {"text": "regatta"})["mentioned"]
    call(relative, "post", "hidden", {"photos": ids(theirs), "hidden": True})
    assert found(owner, text="regatta") == []


def test_a_relatives_label_holds_for_my_copy_unless_i_say_otherwise(owner, relative, copies):
    mine, theirs = copies
    share_library(relative)
    body = {"name": "Regatta", "shared": True, "examples": ids(theirs)}
    event = call(relative, "post", "events", body)["id"]
    assert found(owner, event=event) == found(owner, text="regatta") == ids(mine)
    call(owner, "post", f"events/{event}/labels", {"reject": ids(mine)})
    assert found(owner, event=event) == found(owner, text="regatta") == []


def test_a_place_that_only_a_relatives_copy_has_is_on_my_map(owner, relative, copies):
    call(relative, "patch", f"photos/{copies[1].id}", {"lat": 48.85, "lon": 2.35})
    view = {"bounds": [0, 45, 5, 50], "zoom": 5}
    assert call(owner, "post", "map", view)["clusters"] == []
    share_library(relative)
    assert [cluster["count"] for cluster in call(owner, "post", "map", view)["clusters"]] == [1]
