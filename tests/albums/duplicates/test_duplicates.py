import io
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageFilter

from albums import storage
from albums.duplicates import fingerprints
from albums.editing.history.log import ASPECTS
from albums.editing.models import Look
from albums.media.motion import extract_clip, has_clip
from albums.models import Album, AlbumPhoto, Favourite, MediaFile, Photo
from albums.photos.trash import delete_forever, trash_of
from albums.sharing.models import Comment, Like
from retrieval.icons.models import Example, Icon
from retrieval.models import Event, EventLabel
from tests.conftest import client_of
from tests.family import call, found, ids, in_one_household, new_album, published, share
from tests.pictures import picture, upload
from tests.shared import CAMERA_FILES, PHOTOS, needs_shared


def add(api, content):
    return Photo.objects.get(id=upload(api, content).json()["id"])


def groups(api):
    results = api.get("/api/v1/duplicates").json()["results"]
    return [({photo["id"] for photo in group["photos"]}, group["best"]) for group in results]


def merge(api, keeper, *others):
    return api.post("/api/v1/duplicates/merge", {"keep": keeper.id, "ids": [o.id for o in others]})


def prints_of(images):
    return np.array([list(fingerprints.fingerprint(image)) for image in images], np.uint8)


@pytest.fixture
def copies(api):
    add(api, picture(1))
    return add(api, picture(size=(900, 600))), add(api, picture(size=(450, 300)))


@pytest.mark.parametrize("name", ["IMG_E4120.JPG", "IMG_4120-edited.JPG", "a-bearbeitet(1).jpg"])
def test_an_edit_is_no_duplicate_of_its_original(api, copies, name):
    Photo.objects.filter(id=copies[1].id).update(filename=name)
    assert groups(api) == []


def test_copies_are_offered_to_their_owner_with_the_largest_as_best(api, outsider, copies):
    add(client_of(outsider), picture(size=(600, 400)))
    assert groups(api) == [({str(photo.id) for photo in copies}, str(copies[0].id))]
    assert groups(client_of(outsider)) == []
    assert merge(client_of(outsider), *copies).status_code == 404


def test_not_duplicates_is_remembered_until_another_arrives(api, copies):
    both = ids(*copies)
    api.post("/api/v1/duplicates/keep-all", {"ids": both})
    assert groups(api) == []
    api.post("/api/v1/duplicates/keep-all", {"ids": both, "kept": False})
    assert len(groups(api)) == 1
    api.post("/api/v1/duplicates/keep-all", {"ids": both})
    add(api, picture(size=(600, 400)))
    assert len(groups(api)[0][0]) == 3


def test_a_review_follows_what_happened_since_the_last_one(api, owner):
    first = add(api, picture(size=(900, 600)))
    assert groups(api) == []
    call(owner, "post", "hidden", {"photos": ids(first), "hidden": True})
    second = add(api, picture(size=(450, 300)))
    assert groups(api) == []
    call(owner, "post", "hidden", {"photos": ids(first), "hidden": False})
    assert groups(api) == [(set(ids(first, second)), str(first.id))]
    for change, count in ({"rotate": 90}, 0), ({"rotate": -90}, 1):
        call(owner, "patch", f"photos/{second.id}", change)
        assert len(groups(api)) == count


def test_bursts_follow_corrected_times_and_need_a_time_of_day_and_a_camera(api, owner):
    scene, frames = Image.open(io.BytesIO(picture(size=(400, 300)))), []
    for x in (0, 16):
        scene.crop((x, 0, 360 + x, 300)).save(file := io.BytesIO(), "JPEG")
        frames.append(upload(api, file.getvalue(), f"IMG-20190821-WA00{x:02}.jpg").json())
    assert (frames[0]["taken_local"], groups(api)) == ("2019-08-21T00:00:00", [])
    noon = {"ids": [frame["id"] for frame in frames], "taken_local": "2019-08-21T12:00:00"}
    second_later = {"ids": noon["ids"][1:], "taken_local": "2019-08-21T12:00:01"}
    for dating in (noon | {"ids": noon["ids"][:1]}, second_later):
        call(owner, "post", "edits", dating)
    assert groups(api) == []
    Photo.objects.update(model="Pixel 3")
    call(owner, "post", "edits", {"ids": noon["ids"], "shift_seconds": 3600})
    assert len(groups(api)) == 1
    # One time for all says nothing of how far apart they were taken.
    call(owner, "post", "edits", noon)
    assert groups(api) == []


@needs_shared
def test_different_receipts_saved_seconds_apart_are_not_offered(api):
    for second, number in enumerate((177, 606, 385, 398, 424, 437, 476, 489, 502)):
        content = (PHOTOS / f"receipts/images/r{number}.jpg").read_bytes()
        assert upload(api, content, f"Scan_20240301_1015{second:02}.jpg").json()["taken_local"]
    assert groups(api) == []


def test_a_small_favourite_is_not_better_than_its_original(api, owner, copies):
    large, small = copies
    call(owner, "post", "favourites", {"ids": ids(small), "favourite": True})
    assert groups(api)[0][1] == str(large.id)
    twin = add(api, picture(size=(891, 594)))
    call(owner, "post", "favourites", {"ids": ids(twin), "favourite": True})
    assert groups(api)[0][1] == str(twin.id)


def test_an_icons_boxes_go_to_the_keeper_and_back(api, owner, copies):
    keeper, other = copies
    box = [0.1, 0.2, 0.5, 0.6]
    Icon.objects.create(owner=owner, name="Kite").examples.create(photo=other, box=box, shows=True)
    undo(api, merge(api, keeper, other))
    assert list(Example.objects.values_list("photo", "box")) == [(other.id, box)]
    merge(api, keeper, other)
    delete_forever(trash_of(owner))
    assert list(Example.objects.values_list("photo", "box")) == [(keeper.id, box)]


def test_a_merge_carries_everything_that_points_at_a_photo():
    """A new table needs an aspect, unless its rows are derived or belong to the one file."""
    carried = {aspect.relation for aspect in ASPECTS.values()}
    related = {
        field.related_model._meta.label
        for field in Photo._meta.get_fields(include_hidden=True)
        if field.auto_created and field.is_relation
    }
    derived = {"albums.Job", "indexing.SemanticIndex", "indexing.NextIndex", "sharing.Twin"}
    passing = {"importing.Held"}
    of_the_file = {
        "importing.Entry",
        "importing.PutAway",
        "importing.Reading",
        "sharing.GuestUpload",
        "sharing.Unapproved",
        "sharing.Removal",
    }
    assert related - carried <= derived | passing | of_the_file


def test_a_merge_does_not_make_the_next_review_read_every_photo(api, copies):
    groups(api)
    merge(api, *copies)
    assert not Look.objects.filter(matched=None)


def test_merging_keeps_albums_annotations_and_event_labels(api, owner, copies):
    keeper, other = copies
    album = Album.objects.create(owner=owner, name="Trip", cover=other)
    album.entries.create(photo=other, added_by=owner, position=7)
    event = Event.objects.create(owner=owner, name="Sailing")
    EventLabel.objects.create(event=event, user=owner, photo=other, belongs=True)
    api.patch(f"/api/v1/photos/{keeper.id}", {"caption": "One", "keywords": ["sea"]})
    said = {"caption": "Two", "keywords": ["Sea", "boat"], "people": ["Ann"], "favourite": True}
    facts = {"rating": 5, "lat": 48.8584, "lon": 2.2945, "taken_local": "1999-01-02T03:04:05"}
    api.patch(f"/api/v1/photos/{other.id}", said | facts)

    assert merge(api, keeper, other).status_code == 200
    assert list(trash_of(owner)) == [other] and groups(api) == []
    delete_forever(trash_of(owner))
    kept = api.get(f"/api/v1/photos/{keeper.id}").json()
    assert {name: kept[name] for name in facts} == facts
    assert (kept["caption"], kept["keywords"]) == ("One\nTwo", ["sea", "boat"])
    assert (kept["favourite"], kept["people"][0]["name"], kept["city"]) == (True, "Ann", "Paris")
    assert list(album.entries.values_list("photo", "position")) == [(keeper.id, 7)]
    assert Album.objects.get().cover == EventLabel.objects.get().photo == keeper


def undo(api, reply):
    return api.post(f"/api/v1/edits/{reply.json()['edit']}/undo")


def test_undoing_a_merge_takes_back_all_that_the_keeper_gained(api, owner, relative, copies):
    keeper, other = copies
    in_one_household(owner, relative)
    shared, waiting, own = (new_album(owner, *photos) for photos in ([other], copies, [keeper]))
    keeper.album_entries.filter(album=waiting).update(granted_at=None, automatic=True)
    share(owner, shared, household="viewer")
    call(owner, "patch", f"albums/{shared}", {"cover": other.id})
    call(owner, "patch", f"photos/{other.id}", {"favourite": True})
    call(relative, "put", f"photos/{other.id}/like")
    call(relative, "post", f"photos/{other.id}/comments", {"text": "Lovely"})
    other.files.create(role="motion", sha256="0" * 64, size=1, name="clip.mov")
    Photo.objects.filter(id=other.id).update(has_motion=True)

    def state():
        related = (AlbumPhoto, Album, Favourite, Like, Comment, MediaFile, Photo)
        return [list(model.objects.order_by("id").values()) for model in related]

    before, merged = state(), merge(api, keeper, other)
    assert found(relative) == published(waiting) == ids(keeper)
    undone = undo(api, merged)
    assert found(relative) == published(waiting) == ids(other)
    assert published(own) == ids(keeper)
    assert state() == before

    redone = undo(api, undone)
    assert found(relative) == ids(keeper)
    undo(api, redone)
    assert state() == before


def test_undoing_a_merge_spares_what_only_the_keeper_still_has(api, owner, copies):
    keeper, gone, back = *copies, add(api, picture(size=(600, 400)))
    albums = new_album(owner, gone), new_album(owner, back), new_album(owner, back, gone)
    merged = merge(api, keeper, gone, back)
    later = new_album(owner, keeper)
    delete_forever(trash_of(owner).filter(id=gone.id))
    undo(api, merged)
    assert [published(album) for album in (*albums[:2], later)] == [
        ids(photo) for photo in (keeper, back, keeper)
    ]
    assert str(back.id) in published(albums[2])


@needs_shared
def test_an_embedded_motion_clip_outlives_the_photo_that_held_it(api, owner, copies):
    path = next(path for path in sorted(CAMERA_FILES.rglob("*.jpg")) if has_clip(path))
    merge(api, copies[0], add(api, path.read_bytes()))
    delete_forever(trash_of(owner))
    keeper = Photo.objects.get(id=copies[0].id, has_motion=True)
    assert storage.path_of(keeper.files.get(role="motion")).read_bytes() == extract_clip(path)


def test_the_only_readable_copy_is_not_thrown_away(api, owner, copies):
    storage.path_of(copies[0].original).unlink()
    assert "offline" in merge(api, *copies).json()["detail"]
    assert not trash_of(owner)


@given(st.integers(0, 2**32), st.sets(st.integers(0, 63), max_size=fingerprints.COPY_COARSE_BITS))
def test_sorting_finds_every_copy_that_comparing_all_pairs_would(seed, flipped):
    bits = np.random.default_rng(seed).integers(0, 2, (200, fingerprints.FINGERPRINT_BYTES * 8))
    bits[150] = bits[3]
    bits[150, list(flipped)] ^= 1
    alike = fingerprints.alike_groups(np.packbits(bits, axis=1), np.full(200, np.nan))
    assert [group.tolist() for group in alike] == [[3, 150]]


def test_thousands_of_equal_pictures_are_one_group():
    prints = np.zeros((5000, fingerprints.FINGERPRINT_BYTES), np.uint8)
    assert [len(group) for group in fingerprints.alike_groups(prints, np.zeros(5000))] == [5000]


def test_a_burst_needs_both_likeness_and_closeness_in_time():
    scene = Image.open(io.BytesIO(picture(size=(400, 300))))
    frames = [scene.crop((x, 0, 360 + x, 300)) for x in (0, 16)]
    prints = prints_of([*frames, Image.open(io.BytesIO(picture(1)))])
    assert [g.tolist() for g in fingerprints.alike_groups(prints, np.arange(3.0))] == [[0, 1]]
    assert fingerprints.alike_groups(prints, np.arange(3.0) * 60) == []


@needs_shared
def test_real_photos_match_their_messaged_copies_and_beat_their_blurred_ones():
    paths = sorted((PHOTOS / "home/images").iterdir())[:100]
    originals = [Image.open(path).convert("RGB") for path in paths]
    copies = []
    for image in originals:
        image.reduce(2).save(file := io.BytesIO(), "JPEG", quality=50)
        copies.append(Image.open(file))
        image.thumbnail((400, 400))
        assert fingerprints.clarity(image) > fingerprints.clarity(
            image.filter(ImageFilter.BoxBlur(1))
        )
    alike = fingerprints.alike_groups(prints_of(originals + copies), np.full(200, np.nan))
    pairs = [pair for group in alike for pair in combinations(group, 2)]
    assert len(pairs) >= 98 and all(b - a == 100 for a, b in pairs)
