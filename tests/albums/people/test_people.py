from albums.editing.models import Merger
from albums.media.types import Face
from albums.models import Person, Photo
from albums.photos.annotations import tag_people
from tests.conftest import client_of
from tests.pictures import bare_photo


def tagged(owner, *names, box=None, **fields):
    photo = bare_photo(owner, **fields)
    tag_people(photo, [Face(name, box) for name in names])
    return photo


def people(api):
    return {person["name"]: person for person in api.get("/api/v1/people").json()}


def found(api, *persons):
    reply = api.post("/api/v1/search", {"people": [person["id"] for person in persons]})
    return {tile["id"] for tile in reply.json()["results"]}


def ids(*photos):
    return {str(photo.id) for photo in photos}


def test_one_name_among_relatives_is_one_person(api, owner, relative, outsider, shared_library):
    mine, theirs = tagged(owner, "Zoë"), tagged(relative, "zoe", "Max")
    tagged(relative, "Zoe", "Secret", hidden=True)
    tagged(outsider, "Zoë", "Stranger")
    listed = people(api)
    assert {name: (p["count"], p["mine"]) for name, p in listed.items()} == {
        "Zoë": (2, True),
        "Max": (1, False),
    }
    assert found(api, listed["Zoë"]) == ids(mine, theirs)
    assert found(api, listed["Zoë"], listed["Max"]) == ids(theirs)
    assert people(client_of(relative))["zoe"]["count"] == 1

    for name in ("Secret", "Stranger"):
        assert api.get(f"/api/v1/people/{Person.objects.get(name=name).id}").status_code == 404
    assert api.get(f"/api/v1/people/{listed['Max']['id']}").json() == listed["Max"]
    assert api.patch(f"/api/v1/people/{listed['Max']['id']}", {"name": "x"}).status_code == 404


def test_a_relatives_tag_on_a_photo_that_both_hold_counts_once(
    api, owner, relative, shared_library
):
    mine = tagged(owner, "Ann")
    tagged(relative, "Ann", "Bo", sha256=mine.sha256)
    assert [(p["count"], len(found(api, p))) for p in people(api).values()] == [(1, 1), (1, 1)]


def test_ones_own_hidden_and_trashed_photos_are_not_counted(api, owner):
    shown = tagged(owner, "Ann")
    tagged(owner, "Ann", "Bo", hidden=True)
    tagged(owner, "Ann", "Cy", trashed_at=shown.added_at)
    (ann,) = people(api).values()
    assert (ann["count"], ann["cover"]["id"]) == (1, str(shown.id))


def test_the_cover_is_a_photo_with_a_face_box(api, owner):
    boxed = tagged(owner, "Ann", box=(0.1, 0.1, 0.4, 0.5))
    tagged(owner, "Ann")
    ann = people(api)["Ann"]
    assert (ann["cover"]["id"], ann["box"]) == (str(boxed.id), [0.1, 0.1, 0.4, 0.5])


def test_renaming_changes_what_words_find_and_refuses_a_name_in_use(api, owner):
    photo = tagged(owner, "Ann", "Bo")
    address = f"/api/v1/people/{people(api)['Ann']['id']}"
    assert "Merge" in api.patch(address, {"name": "BO"}).json()["detail"]
    assert api.patch(address, {"name": "Anna"}).json()["name"] == "Anna"
    assert "anna" in Photo.objects.get(id=photo.id).search_text.split("\n")


def test_merging_keeps_boxes_and_can_be_undone(api, owner, outsider):
    photos = tagged(owner, "Mum", box=(0, 0, 0.5, 0.5)), tagged(owner, "Mum", "Ann")
    tagged(outsider, "Stranger")
    before = people(api)
    address = f"/api/v1/people/{before['Mum']['id']}/merge"
    assert api.post(address, {"into": Person.objects.get(name="Stranger").id}).status_code == 404
    edit = api.post(address, {"into": before["Ann"]["id"]}).json()["edit"]
    (ann,) = people(api).values()
    assert (found(api, ann), ann["box"]) == (ids(*photos), [0, 0, 0.5, 0.5])
    api.post(f"/api/v1/edits/{edit}/undo")
    assert people(api) == before


def test_favourites_are_each_users_own_even_on_a_relatives_photo(api, relative, shared_library):
    photo = bare_photo(relative)
    address = f"/api/v1/photos/{photo.id}"
    marked = api.patch(address, {"favourite": True}).json()
    assert (marked["favourite"], marked["mine"], marked["owner_name"]) == (True, False, "relative")
    assert not client_of(relative).get(address).json()["favourite"]
    assert api.patch(address, {"caption": "not mine"}).status_code == 404
    assert len(api.post("/api/v1/search", {"favourite": True}).json()["results"]) == 1
    api.post("/api/v1/favourites", {"ids": [photo.id], "favourite": False})
    assert not api.post("/api/v1/search", {"favourite": True}).json()["results"]


def test_whatever_named_an_untagged_namesake_follows_a_rename(api, owner):
    photo = f"/api/v1/photos/{bare_photo(owner).id}"
    ann, typo = (api.patch(photo, {"people": [n]}).json()["people"][0]["id"] for n in ("Ann", "An"))
    assert api.patch(f"/api/v1/people/{typo}", {"name": "Ann"}).status_code < 300
    assert str(Merger.objects.get(gone=ann).kept) == typo
