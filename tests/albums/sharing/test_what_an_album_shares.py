import pytest

from accounts.models import User
from albums.links.models import Link
from tests.family import call, ids, new_album, published, share, share_library, shown
from tests.pictures import bare_photo

pytestmark = pytest.mark.usefixtures("cousin")


def test_a_live_link_marks_an_album_as_shared(owner, relative):
    def marks(user):
        (card,) = call(user, "get", "albums")["albums"]
        page = call(user, "get", f"albums/{album}")
        assert card.items() <= page.items()
        return card["shared"], card["with_family"], card["by_link"]

    album = new_album(owner)
    assert marks(owner) == (False, False, False)
    call(owner, "post", f"albums/{album}/links", {})
    assert marks(owner) == (True, False, True)
    share(owner, album, {relative: "contributor"})
    assert marks(relative) == (True, True, True)
    Link.objects.update(expires_at="2020-01-01T00:00:00Z")
    assert marks(relative) == (True, True, False)


def test_each_photo_that_it_does_not_share_says_why(owner, relative):
    def reasons(user):
        tiles = call(user, "get", f"albums/{album}/photos")["results"]
        by_id = {tile["id"]: tile["unshared"] for tile in tiles}
        assert {id for id, reason in by_id.items() if not reason} == set(published(album))
        page = call(user, "get", f"albums/{album}")
        counts = [page[name] for name in ("waiting", "declined", "borrowed")]
        return [by_id[id] for id in ids(given, declined, borrowed)], counts

    share_library(owner)
    share_library(relative)
    given, declined, borrowed = bare_photo(owner), bare_photo(owner), bare_photo(relative)
    album = new_album(owner, given, declined, borrowed)
    share(owner, album, {relative: "viewer"})
    approvals = f"albums/{album}/approvals"
    call(owner, "post", approvals, {"photos": ids(declined), "approve": False})
    assert reasons(owner) == ([None, "declined", "relatives"], [0, 1, 1])
    assert reasons(relative) == ([None, "relatives", "waiting"], [1, 0, 1])
    call(owner, "post", approvals, {"photos": ids(declined), "approve": True})
    call(relative, "post", approvals, {"photos": ids(borrowed), "approve": True})
    assert reasons(owner) == ([None] * 3, [0] * 3)


@pytest.mark.parametrize("saved", ["as read", "without them", "with no role"])
def test_a_disabled_member_keeps_their_role_unless_it_is_ended(owner, relative, saved):
    album, photo = new_album(owner), bare_photo(relative)
    share(owner, album, {relative: "contributor"})
    call(relative, "post", f"albums/{album}/photos", {"photos": ids(photo)})
    User.objects.filter(id=relative.id).update(is_active=False)
    if saved == "as read":
        call(owner, "put", f"albums/{album}/sharing", call(owner, "get", f"albums/{album}/sharing"))
    else:
        share(owner, album, {relative: None} if saved == "with no role" else {})
    assert published(album) == []
    User.objects.update(is_active=True)
    if saved == "with no role":
        assert published(album) == call(relative, "get", "albums")["albums"] == []
    else:
        assert published(album) == shown(relative, album) == ids(photo)
