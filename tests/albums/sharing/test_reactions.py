import pytest

from tests.family import call, found, ids, in_one_household, new_album, share, share_library
from tests.pictures import bare_photo

pytestmark = pytest.mark.usefixtures("cousin")


def comment(user, photo, text):
    return call(user, "post", f"photos/{photo.id}/comments", {"text": text})["comments"][-1]["id"]


def texts(user, photo):
    return [each["text"] for each in call(user, "get", f"photos/{photo.id}/comments")["comments"]]


def test_comments_and_likes_are_for_those_who_see_the_photo(owner, relative, cousin):
    photo = bare_photo(owner)
    share(owner, new_album(owner, photo), {relative: "viewer"})
    comment(relative, photo, '<b>"Hi"</b>\nthere')
    call(relative, "put", f"photos/{photo.id}/like")
    likes = call(relative, "put", f"photos/{photo.id}/like")["likes"]
    assert [like["username"] for like in likes] == ["relative"]
    assert texts(owner, photo) == ['<b>"Hi"</b>\nthere']
    call(cousin, "get", f"photos/{photo.id}/comments", status=404)
    call(cousin, "post", f"photos/{photo.id}/comments", {"text": "Hi"}, status=404)
    call(cousin, "put", f"photos/{photo.id}/like", status=404)
    call(relative, "delete", f"photos/{photo.id}/like")
    assert call(owner, "get", f"photos/{photo.id}/comments")["likes"] == []


def test_a_comment_is_removed_by_its_author_or_the_photos_owner(owner, relative, cousin):
    photo = bare_photo(owner)
    share_library(owner)
    for remover in (relative, owner):
        address = f"comments/{comment(relative, photo, 'Hi')}"
        call(cousin, "delete", address, status=404)
        call(remover, "delete", address)
    assert texts(owner, photo) == []


def test_comments_do_not_leave_a_private_copy_or_reach_a_new_household(owner, relative, outsider):
    photo = bare_photo(owner)
    copy = bare_photo(relative, sha256=photo.sha256)
    comment(relative, copy, "Private")
    share_library(owner)
    comment(relative, photo, "Shared")
    assert (texts(owner, photo), texts(relative, copy)) == (["Shared"], ["Private", "Shared"])
    call(owner, "delete", f"household/members/{owner.id}")
    in_one_household(outsider, owner)
    share_library(owner)
    assert (texts(owner, photo), texts(outsider, photo)) == (["Shared"], [])


def test_a_reply_on_one_s_own_copy_reaches_whoever_shares_the_file(owner, relative, cousin):
    photo = bare_photo(owner)
    copy, unshared = (bare_photo(user, sha256=photo.sha256) for user in (relative, cousin))
    share(owner, new_album(owner, photo), {relative: "viewer"})
    comment(owner, photo, "Look")
    assert found(relative) == ids(copy)
    reply = comment(relative, copy, "Lovely")
    assert call(relative, "put", f"photos/{copy.id}/like")["also_with"] == ["owner"]
    assert texts(owner, photo) == texts(relative, copy) == ["Look", "Lovely"]
    assert [r["text"] for r in call(owner, "get", "news")["reactions"]] == [None, "Lovely"]
    assert call(owner, "get", f"photos/{photo.id}/comments")["also_with"] == []
    assert texts(cousin, unshared) == []
    call(relative, "delete", f"comments/{reply}")
    call(relative, "delete", f"photos/{copy.id}/like")
    assert call(owner, "get", "news")["reactions"] == []


def test_a_picture_that_stays_after_one_s_copy_is_put_away_says_why(owner, relative):
    photo, alone = bare_photo(owner), bare_photo(owner)
    copy = bare_photo(relative, sha256=photo.sha256)
    assert call(owner, "post", "copies", {"photos": ids(photo)}) == {"count": 0, "owners": []}
    share_library(relative)
    call(owner, "post", "hidden", {"photos": ids(photo, alone), "hidden": True})
    assert found(owner) == ids(copy)
    told = call(owner, "post", "copies", {"photos": ids(photo, alone)})
    assert told == {"count": 1, "owners": ["relative"]}
    assert call(owner, "get", f"photos/{copy.id}/origin")["own_copy"] == "hidden"
    assert call(relative, "get", f"photos/{copy.id}/origin")["own_copy"] is None
    comment(owner, photo, "To myself")
    assert texts(relative, copy) == []


def test_an_owner_keeps_comments_when_everyone_has_left(owner, relative, cousin):
    photo = bare_photo(owner)
    share_library(owner)
    comment(relative, photo, "Lovely")
    for member in (relative, cousin):
        call(member, "delete", f"household/members/{member.id}")
    assert texts(owner, photo) == ["Lovely"]
    assert [(r["text"], r["new"]) for r in call(owner, "get", "news")["reactions"]] == [
        ("Lovely", False)
    ]


def test_news_is_what_arrived_since_the_last_look(owner, relative, cousin):
    def look():
        news = call(owner, "post", "news")
        since = {"since": news["seen_at"]} if news["seen_at"] else {}
        photos = [tile["id"] for tile in call(owner, "get", "news/photos", since)["results"]]
        assert news["photos"] == len(photos)
        return photos, [(r["username"], r["text"]) for r in news["reactions"] if r["new"]]

    mine, old, older = bare_photo(owner), bare_photo(relative), bare_photo(cousin)
    album = new_album(relative, old)
    assert look() == ([], [])
    share(relative, album, {owner: "viewer"})
    assert look() == (ids(old), [])
    call(relative, "post", f"albums/{album}/photos", {"photos": ids(added := bare_photo(relative))})
    assert look() == (ids(added), [])
    share_library(cousin)
    assert look() == (ids(older), [])
    assert ids(bare_photo(cousin)) == look()[0]
    share_library(owner)
    comment(cousin, mine, "Lovely")
    call(relative, "put", f"photos/{mine.id}/like")
    assert look() == ([], [("relative", None), ("cousin", "Lovely")])
    assert look() == ([], [])
