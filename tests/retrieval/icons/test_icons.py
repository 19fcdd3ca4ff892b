"""Teaching, correcting and discovering over REST, on made-up index rows."""

from uuid import uuid4

import numpy as np
import pytest

from albums.models import Photo
from indexing.models import IndexVersion, SemanticIndex
from indexing.row import GRID, IndexRow
from indexing.stored_rows import save_row
from indexing.vocabulary import PLANES
from retrieval.discovery.patterns import find_patterns
from retrieval.icons import progress, revising
from retrieval.icons.models import Detector, DiscoveryRun, Icon
from tests.family import call, found, ids, in_one_household, new_album, share_library
from tests.pictures import bare_photo

LEFT, RIGHT, ALL = [0, 0, 3 / 7, 1], [4 / 7, 0, 1, 1], [0, 0, 1, 1]
LOOKS = dict(zip(("plain", "tent", "kite", "lake", "tarp"), 90 * np.eye(5, 8), strict=True))


def index(photo, left="plain", right="plain"):
    """Lakes and tarpaulins are both detected as water."""
    cells = np.random.default_rng(SemanticIndex.objects.count()).normal(0, 6, (GRID, GRID, 8))
    grid = np.zeros((len(PLANES), GRID, GRID), np.uint8)
    for look, columns in ((left, slice(0, 3)), ("plain", slice(3, 4)), (right, slice(4, 7))):
        cells[:, columns] += LOOKS[look]
        grid[PLANES.index("water/pond" if look in ("lake", "tarp") else "none"), :, columns] = 255
    no_words = np.zeros((GRID, GRID, 0), np.int8)
    save_row(photo, IndexRow(grid, np.full(4, 0.5, np.float16), no_words, cells.astype(np.int8)))
    return photo


def photos(owner, count, **looks):
    return [index(bare_photo(owner), **looks) for _ in range(count)]


def do_the_work():
    while icons := list(progress.unfinished_icons()):
        for icon in icons:
            revising.advance(icon)


def teach(user, name, photo, box=LEFT, **more):
    body = {"name": name, "examples": [{"photo": photo.id, "box": box}], **more}
    icon = call(user, "post", "icons", body)["id"]
    do_the_work()
    return icon


def finds(user, box=ALL, **term):
    return set(found(user, layout=[[{"box": box, **term}]]))


def listed(user):
    return call(user, "get", "icons")


@pytest.fixture
def tents(owner):
    photos(owner, 6)
    return photos(owner, 3, left="tent")


def test_an_icon_works_on_the_whole_library_and_on_later_photos(owner, tents):
    on_the_right = photos(owner, 1, right="tent")
    icon = teach(owner, "Our tent", tents[0])
    assert finds(owner, LEFT, icon=icon) == set(ids(*tents))
    on_the_right += photos(owner, 1, right="tent")
    assert finds(owner, RIGHT, icon=icon) == set(ids(*on_the_right))
    assert len(finds(owner, icon=icon, **{"not": True})) == 6
    query = {"layout": [[{"icon": icon}]]}
    cells = call(owner, "post", f"photos/{tents[1].id}/explanation", query)["layout"][0][0]["cells"]
    assert cells[3][0] > 0.5 > cells[3][6]


def test_search_keeps_the_old_planes_while_batches_make_new_ones(owner, tents, monkeypatch):
    kites = photos(owner, 3, left="kite")
    icon = teach(owner, "Thing", tents[0])
    monkeypatch.setattr(revising, "BATCH", 4)
    monkeypatch.setattr(revising, "_AT_ONCE", 2)
    (first,) = call(owner, "get", f"icons/{icon}/examples")
    call(owner, "post", f"icons/{icon}/examples", {"photo": kites[0].id, "box": LEFT})
    call(owner, "delete", f"examples/{first['id']}")
    revising.advance(Icon.objects.get())
    assert 0 < listed(owner)[0]["progress"] < 1
    assert finds(owner, icon=icon) == set(ids(*tents, kites[0]))
    do_the_work()
    assert (listed(owner)[0]["progress"], Detector.objects.count()) == (1, 1)
    assert finds(owner, icon=icon) == set(ids(*kites))


def test_boxes_follow_a_rotation_and_survive_a_new_index(owner, tents):
    icon = teach(owner, "Tent", tents[0])
    Photo.objects.filter(id=tents[0].id).update(rotation=180)
    index(tents[0], right="tent")
    SemanticIndex.objects.update(version=IndexVersion.objects.create(name="next", planes=PLANES))
    reply = call(owner, "post", "search", {"layout": [[{"icon": icon}]]})
    assert "still looking" in reply["notice"]
    do_the_work()
    assert listed(owner)[0]["picture"]["box"] == pytest.approx(RIGHT, abs=1e-5)
    assert finds(owner, icon=icon) == set(ids(*tents))


def test_deleting_the_only_example_photo_unteaches(owner, tents):
    icon = teach(owner, "Tent", tents[0])
    tents[0].delete()
    do_the_work()
    assert finds(owner, icon=icon) == set()


def test_a_parent_includes_its_icon_and_a_whole_its_parts(owner, tents):
    lakes = photos(owner, 2, left="lake")
    icon = teach(owner, "Tent", tents[0], parent="building/old")
    assert finds(owner, LEFT, concept="building") == set(ids(*tents))
    assert not finds(owner, LEFT, concept="building/city")
    for name, parts, wanted in (("Camp", [icon], tents + lakes), ("View", ["sky"], lakes)):
        whole = call(owner, "post", "icons", {"name": name, "parts": [*parts, "water"]})["id"]
        assert finds(owner, LEFT, icon=whole) == set(ids(*wanted))


def test_a_correction_mends_similar_photos_for_that_user_alone(owner, relative):
    in_one_household(owner, relative)
    share_library(owner)
    lakes, tarps = photos(owner, 8, left="lake"), photos(owner, 2, left="tarp")
    body = {"concept": "water", "photo": tarps[0].id, "box": ALL}
    correction = call(owner, "post", "corrections", body)
    assert finds(owner, LEFT, concept="water") == set(ids(*lakes, tarps[1]))
    do_the_work()
    assert finds(owner, LEFT, concept="water/pond") == set(ids(*lakes))
    assert call(owner, "get", f"photos/{tarps[0].id}/layout") == []
    assert len(finds(relative, LEFT, concept="water")) == 10
    assert call(relative, "get", "corrections") == []
    call(relative, "delete", f"examples/{correction['id']}", status=404)
    call(owner, "delete", f"examples/{correction['id']}")
    assert len(finds(owner, LEFT, concept="water")) == 10


def test_sharing_lends_the_icon_but_none_of_its_photos(owner, relative, outsider, tents):
    in_one_household(owner, relative)
    theirs = photos(relative, 1, left="tent")
    icon = teach(owner, "Tent", tents[0], parent="building")
    query = {"layout": [[{"icon": icon}]]}
    call(relative, "post", "search", query, 400)
    assert listed(relative) == []
    assert not finds(relative, concept="building")
    call(owner, "patch", f"icons/{icon}", {"shared": True})
    assert finds(relative, icon=icon) == set(ids(*theirs))
    assert (listed(relative)[0]["picture"], listed(relative)[0]["boxes"]) == (None, 0)
    share_library(owner)
    assert listed(relative)[0]["picture"]["photo"] == str(tents[0].id)
    for user, status in ((relative, 403), (outsider, 404)):
        call(user, "get", f"icons/{icon}/examples", status=status)
        call(user, "delete", f"icons/{icon}", status=status)
    call(outsider, "post", "search", query, 400)


def test_a_deleted_icon_can_be_restored(owner, tents):
    icon = teach(owner, "Tent", tents[0])
    call(owner, "delete", f"icons/{icon}")
    assert listed(owner) == []
    call(owner, "post", f"icons/{icon}/restore")
    assert finds(owner, icon=icon) == set(ids(*tents))


def test_bad_lessons_are_refused_with_the_reason(owner, outsider, tents):
    teach(owner, "Tent", tents[0])
    good = [{"photo": tents[0].id, "box": LEFT}]
    for reason, body in {
        "already have": {"name": " TENT ", "examples": good},
        "needs a box": {"name": "A"},
        "such photo": {"name": "A", "examples": [{"photo": bare_photo(outsider).id, "box": LEFT}]},
        "too thin": {"name": "A", "examples": [good[0] | {"box": [0, 0, 1e-5, 1]}]},
        "A part is": {"name": "A", "parts": [str(uuid4())]},
        "takes no boxes": {"name": "A", "parts": ["sky"], "examples": good},
        "no such concept": {"name": "A", "parent": "moon", "examples": good},
    }.items():
        assert reason in call(owner, "post", "icons", body, 400)["detail"]
    assert len(listed(owner)) == 1


def test_discovery_yields_icons_and_a_way_to_search_by_example(owner, outsider, tents):
    kites = photos(owner, 4, left="kite")
    like_a_tent = {"examples": ids(tents[0]), "similar": "discovered"}
    assert "Discover" in call(owner, "post", "search", like_a_tent, 400)["detail"]
    albums = {"albums": [new_album(owner, *tents), new_album(owner, *kites)]}
    call(outsider, "post", "discovery", albums, 404)
    assert call(owner, "post", "discovery", albums)["state"] == "working"
    find_patterns(DiscoveryRun.objects.get())
    pattern = call(owner, "get", "discovery")["patterns"][0]
    assert {patch["photo"] for patch in pattern["patches"]} <= set(ids(*tents))
    assert all(patch["box"][2] < 0.5 for patch in pattern["patches"])
    call(outsider, "post", f"discovery/{pattern['id']}/icon", {"name": "Tent"}, 404)
    icon = call(owner, "post", f"discovery/{pattern['id']}/icon", {"name": "Tent"})["id"]
    do_the_work()
    assert finds(owner, icon=icon) == set(ids(*tents))
    assert set(found(owner, **like_a_tent)) == set(ids(*tents))
