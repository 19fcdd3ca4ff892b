"""An export that is imported again gives the library back."""

import json
import re
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from albums.importing.paths import import_paths
from albums.media.sidecars import read_sidecar
from albums.models import Photo
from albums.photos.unapproved import withhold
from operations.exporting.manifest import MANIFEST_NAME
from operations.exporting.xmp import FIELDS, sidecar
from operations.exporting.xmp_merging import merged
from retrieval.events.tree import EventTree
from tests.albums.media.samples import video
from tests.family import call, found, ids, in_one_household, share, share_library, shown
from tests.operations.exports import WAYS, imported, in_folder, in_zip
from tests.pictures import picture
from tests.takeout import photo_json, write


def editors_sidecar(prefix, uri, setting, keyword="old"):
    return f"""<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
 <rdf:Description rdf:about="" xmlns:{prefix}="{uri}" xmlns:xap="http://ns.adobe.com/xap/1.0/"
   xmlns:dc="http://purl.org/dc/elements/1.1/" xap:Rating="2" {prefix}:{setting}>
  <dc:subject><rdf:Bag><rdf:li>{keyword}</rdf:li></rdf:Bag></dc:subject>
 </rdf:Description>
</rdf:RDF></x:xmpmeta><?xpacket end="w"?>""".encode()


CAMERA_RAW = "http://ns.adobe.com/camera-raw-settings/1.0/"
LIGHTROOM = editors_sidecar("crs", CAMERA_RAW, 'Exposure2012="+0.65"')
DARKTABLE = editors_sidecar("darktable", "http://darktable.sf.net/", 'history_end="7"')


@pytest.fixture
def new_folder(tmp_path, settings):
    settings.WORKER_THREADS = 1  # Other threads would not see the test's transaction.
    numbers = count()
    return lambda: tmp_path / str(next(numbers))


@pytest.fixture
def photos(owner, new_folder):
    imported(owner, new_folder(), {f"{n}.jpg": picture(n) for n in range(4)})
    return list(owner.photos.order_by("filename"))


def albums_of(user):
    return [
        (
            *(album.name, album.description, album.order, album.cover and album.cover.filename),
            *album.entries.order_by("position").values_list("photo__filename", flat=True),
        )
        for album in user.albums.order_by("created_at")
    ]


def events_of(user):
    tree = EventTree(user)
    return sorted(
        (
            [above.name for above in tree.path(event)],
            sorted(event.labels.values_list("photo__filename", "belongs")),
        )
        for event in tree
    )


def new_event(user, name, *photos, parent=None):
    body = {"name": name, "parent": parent, "examples": ids(*photos)}
    return call(user, "post", "events", body)["id"]


def built_in(user, name):
    return EventTree(user).named(name)[0].id


@pytest.mark.parametrize("export", WAYS)
def test_albums_come_back_each_by_itself(owner, relative, photos, export, new_folder):
    a, b, c, d = photos
    contents = [
        ("Christmas", [b, a]),
        ("Christmas", [c, a]),
        ("Año", [a]),
        ("Ano", [d]),
        ("Soon", []),
    ]
    for name, members in contents:
        album = call(owner, "post", "albums", {"name": name, "photos": ids(*members)})["id"]
        changes = {"order": "custom", "cover": ids(a)[0]} if a in members else {"description": name}
        call(owner, "patch", f"albums/{album}", changes)
    expected, files = albums_of(owner), export(owner, new_folder())

    for user in (relative, relative, owner):
        assert imported(user, new_folder(), files) == {}
        assert albums_of(user) == expected
    imported(owner, new_folder(), export(relative, new_folder()))
    assert albums_of(owner) == expected


@pytest.mark.parametrize("manifest_first", [True, False])
def test_events_come_back_in_their_places(owner, relative, photos, manifest_first, new_folder):
    a, b, c, _ = photos
    trips = new_event(owner, "Trips")
    new_event(owner, "Italy", a, parent=new_event(owner, "Summer", parent=trips))
    new_event(owner, "Italy", b)
    new_event(owner, "Zoë's", b, parent=built_in(owner, "Birthday"))
    wedding = built_in(owner, "Wedding")
    call(owner, "patch", f"events/{wedding}", {"name": "Hochzeit", "parent": trips})
    call(owner, "post", f"events/{wedding}/labels", {"confirm": ids(a), "reject": ids(c)})
    expected, files = events_of(owner), in_zip(owner, None)

    parts = [{MANIFEST_NAME: files.pop(MANIFEST_NAME)}, files]
    for user in (relative, relative, owner):
        for part in parts if manifest_first else parts[::-1]:
            assert imported(user, new_folder(), part) == {}
        assert events_of(user) == expected


def test_what_was_changed_since_the_export_stays(owner, photos, new_folder):
    album = call(owner, "post", "albums", {"name": "Old", "photos": ids(photos[0])})["id"]
    event = new_event(owner, "Italy", photos[0], parent=new_event(owner, "Trips"))
    files = in_zip(owner, None)
    call(owner, "patch", f"albums/{album}", {"name": "New"})
    call(owner, "patch", f"events/{event}", {"name": "Rome", "parent": None})
    call(owner, "post", f"events/{event}/labels", {"reject": ids(photos[0])})
    expected = albums_of(owner), events_of(owner)
    imported(owner, new_folder(), files)
    assert (albums_of(owner), events_of(owner)) == expected


def test_a_relatives_album_is_neither_copied_nor_added_to(owner, relative, photos, new_folder):
    in_one_household(owner, relative)
    album = call(relative, "post", "albums", {"name": "Ours"})["id"]
    share(relative, album, {owner: "contributor"})
    call(owner, "post", f"albums/{album}/photos", {"photos": ids(photos[0])})
    files = in_zip(owner, None)
    imported(owner, new_folder(), files)
    assert not owner.albums.exists()

    call(owner, "post", f"albums/{album}/remove", {"photos": ids(photos[0])})
    imported(owner, new_folder(), files)
    assert (shown(relative, album), albums_of(owner)[0][0]) == ([], "Ours")


def test_what_was_private_is_never_shown(owner, relative, outsider, photos, new_folder):
    hidden, from_guest, *plain = photos
    call(owner, "post", "albums", {"name": "Party", "photos": ids(*photos)})
    call(owner, "post", "hidden", {"photos": ids(hidden), "hidden": True})
    withhold(from_guest)
    new_event(owner, "Surprise", parent=built_in(owner, "Birthday"))
    in_one_household(relative, outsider)
    share_library(relative)
    call(relative, "patch", f"events/{built_in(relative, 'Gatherings')}", {"shared": True})

    ever_seen, folder = set(), new_folder()
    write(folder, in_zip(owner, None))
    import_paths(relative, [folder], on_progress=lambda *_: ever_seen.update(found(outsider)))
    seen = Photo.objects.filter(id__in=[*ever_seen, *found(outsider)])
    assert {photo.sha256 for photo in seen} == {photo.sha256 for photo in plain}
    assert relative.photos.get(hidden=True).sha256 == hidden.sha256
    assert EventTree(relative).named("Surprise")
    assert not EventTree(outsider).named("Surprise")


def test_the_clip_of_a_hidden_photo_is_hidden_even_alone(owner, relative, new_folder):
    imported(owner, new_folder(), {"a.jpg": picture(), "b.mp4": video()})
    still, clip = owner.photos.order_by("filename")
    clip.files.update(photo=still, role="motion")
    call(owner, "post", "hidden", {"photos": ids(still), "hidden": True})
    clip.delete()
    imported(relative, new_folder(), in_zip(owner, None))
    assert not relative.photos.filter(hidden=False).exists()
    assert relative.photos.get(filename="a.jpg").kind == "photo"


@pytest.mark.parametrize("export", WAYS)
def test_own_sidecars_travel_and_undo_no_edit(owner, relative, export, new_folder):
    takeout = photo_json("From Google", archived=True)
    for name, content in (("a.jpg.json", takeout), ("a.xmp", LIGHTROOM), ("a.jpg.xmp", DARKTABLE)):
        imported(owner, new_folder(), {"a.jpg": picture(), name: content})
    photo = owner.photos.get()
    call(owner, "patch", f"photos/{photo.id}", {"caption": "", "keywords": ["new"], "rating": 5})
    call(owner, "post", "hidden", {"photos": ids(photo), "hidden": False})

    files = export(owner, new_folder())
    assert imported(relative, new_folder(), files) == {}
    theirs = relative.photos.get()
    assert (theirs.caption, theirs.rating, theirs.hidden) == ("", 5, False)
    assert [keyword.name for keyword in theirs.keywords.all()] == ["new"]
    for generation in (files, export(relative, new_folder())):
        named = {name.rpartition("/")[2]: content for name, content in generation.items()}
        ours = named.pop("a.jpg.xmp")
        assert named == {
            "a.jpg": picture(),
            "a.jpg.json": takeout,
            "a.xmp": LIGHTROOM,
            "a.jpg.kept1.xmp": DARKTABLE,
        }
        assert b'darktable:history_end="7"' in ours
        assert (read_sidecar(ours).rating, read_sidecar(ours).keywords) == (5, ["new"])


def test_exporting_again_keeps_what_editors_wrote_in_the_folder(owner, new_folder):
    imported(owner, new_folder(), {"a.jpg": picture(), "a.xmp": LIGHTROOM})
    folder = new_folder()
    _, ours, lightrooms = (folder / name for name in in_folder(owner, folder))
    ours.write_bytes(merged(ours.read_bytes(), DARKTABLE))
    lightrooms.write_bytes(edited := LIGHTROOM.replace(b"+0.65", b"-1.00"))
    call(owner, "patch", f"photos/{owner.photos.get().id}", {"caption": "Later"})

    files = in_folder(owner, folder)
    assert in_folder(owner, folder) == files
    assert [path.name for path in sorted(ours.parent.iterdir())] == [
        "a.jpg", "a.jpg.kept1.xmp", "a.jpg.xmp", "a.xmp",
    ]  # fmt: skip
    assert lightrooms.read_bytes() == edited
    assert b"history_end" in ours.read_bytes()
    assert read_sidecar(ours.read_bytes()).caption == "Later"


def test_an_export_of_version_0_2_keeps_its_albums_and_events(owner, relative, photos, new_folder):
    for name, photo in zip(("Año", "Ano", "Ano"), photos, strict=False):
        call(owner, "post", "albums", {"name": name, "photos": ids(photo)})
    call(owner, "post", f"events/{built_in(owner, 'Wedding')}/labels", {"confirm": ids(*photos)})
    added_since = rb'"(key|created_at|built_in|kind|unapproved)": ("[^"]*"|false), '
    files = in_zip(owner, None)
    del files[MANIFEST_NAME]
    imported(relative, new_folder(), {n: re.sub(added_since, b"", c) for n, c in files.items()})
    albums = [(name, sorted(members)) for name, _, _, _, *members in albums_of(relative)]
    assert albums == [("Año", ["0.jpg"]), ("Ano", ["1.jpg", "2.jpg"])]
    assert events_of(relative) == events_of(owner)


def test_a_manifest_that_cannot_be_used_says_why(owner, relative, new_folder, monkeypatch):
    call(owner, "post", "albums", {"name": "Soon"})
    new_event(owner, "Trips")
    manifest = in_zip(owner, None)[MANIFEST_NAME]
    for bad in (manifest[:-9], json.dumps(json.loads(manifest) | {"albums": [7]}).encode()):
        assert "damaged" in imported(relative, new_folder(), {MANIFEST_NAME: bad})[MANIFEST_NAME]
    for limit in ("retrieval.events.tree.MAX_EVENTS", "albums.albums.contents.MAX_ALBUMS"):
        relative.albums.all().delete()
        monkeypatch.setattr(limit, 0)
        assert "limit" in imported(relative, new_folder(), {MANIFEST_NAME: manifest})[MANIFEST_NAME]


def full_sidecar(caption):
    record = {"taken_local": "2019-08-21T11:21:36", "offset_minutes": 60, "lat": 1.5, "lon": 2.5}
    record |= {"rating": 3, "caption": caption, "keywords": ["k"], "people": [["Zoë", None]]}
    record |= {"events": [{"name": "e", "belongs": True}], "albums": [{"name": "a"}]}
    return sidecar(record, ("town", "region", "country"))


@given(st.text(), st.text(min_size=1))
def test_merging_replaces_every_field_of_ours_and_no_other(old, new):
    ours = full_sidecar(f"x{new}")
    result = merged(ours, merged(full_sidecar(old), LIGHTROOM))
    assert result == merged(ours, LIGHTROOM) == merged(ours, result)
    assert [result.count(f"<{field}>".encode()) for field in FIELDS] == [1] * len(FIELDS)
    assert read_sidecar(result) == read_sidecar(ours)
    assert b'crs:Exposure2012="+0.65"' in result


@given(st.integers(0, len(LIGHTROOM) - 25))
def test_a_sidecar_that_is_cut_off_is_not_merged(length):
    assert merged(full_sidecar("a"), LIGHTROOM[:length]) == full_sidecar("a")
