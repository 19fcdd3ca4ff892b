import errno
import os
import zipfile
from datetime import datetime

import pytest

from albums import storage
from albums.importing import archives
from albums.models import Album, MediaFile, Photo
from tests.albums.media.samples import xmp
from tests.pictures import picture, upload
from tests.takeout import album_json, photo_json, write, zipped

GOOGLE = "Takeout/Google Fotos"
PARIS = (48.858, 2.292)


def tagged(*keywords, caption="", attributes=""):
    items = "".join(f"<rdf:li>{keyword}</rdf:li>" for keyword in keywords)
    body = f"<dc:subject><rdf:Bag>{items}</rdf:Bag></dc:subject>"
    text = f"<dc:description><rdf:Alt><rdf:li>{caption}</rdf:li></rdf:Alt></dc:description>"
    return xmp(body + text, attributes).encode()


def captions():
    return dict(Photo.objects.values_list("filename", "caption"))


def albums():
    return {
        album.name: sorted(album.entries.values_list("photo__filename", flat=True))
        for album in Album.objects.all()
    }


def reasons(run_import):
    return dict(run_import.batch.entries.exclude(reason="").values_list("name", "reason"))


@pytest.mark.parametrize("name", ["a.xmp", "a.XMP", "a.jpg.xmp", "A.JPG.XMP"])
def test_a_sidecar_is_read_and_kept(run_import, api, name):
    assert run_import({"a.jpg": picture(), name: tagged("sea")}) == {"added": 1}
    url = f"/api/v1/photos/{Photo.objects.get().id}"
    assert api.get(url).json()["keywords"] == ["sea"]
    sidecar = api.get(f"{url}/files").json()[1]
    assert (sidecar["role"], sidecar["name"]) == ("sidecar", name)
    assert api.get(f"{url}/files/{sidecar['id']}").getvalue() == tagged("sea")


def test_a_later_sidecar_adds_to_a_duplicate_and_undoes_no_edit(run_import):
    run_import({"a.jpg": picture(), "a.xmp": tagged("sea", "sun", caption="First")})
    Photo.objects.update(caption="Mine", taken_local=datetime(2001, 2, 3), date_source="user")
    Photo.objects.get().keywords.filter(name="sun").delete()

    dated = 'xmp:Rating="4" xmp:CreateDate="2010-01-01T10:00:00"'
    later = tagged("sea", "sun", "sand", caption="Second", attributes=dated)
    assert run_import({"b.jpg": picture(), "b.xmp": later}, "copy") == {"already_there": 1}
    photo = Photo.objects.get()
    assert (photo.caption, photo.taken_local.year, photo.rating) == ("Mine", 2001, 4)
    assert [keyword.name for keyword in photo.keywords.all()] == ["sea", "sand"]


def test_housekeeping_is_no_error_and_other_files_are_accounted_for(run_import, folder):
    junk = dict.fromkeys(["._a.jpg", ".DS_Store", "Thumbs.db"], b"x") | {"@eaDir/a.jpg": picture(9)}
    other = {"notes.txt": b"Dear all", "fake.jpg": b"Dear all", "lone.xmp": tagged("x")}
    (folder / "loop").symlink_to(folder)
    (folder / "gone.jpg").symlink_to(folder / "nowhere")
    os.mkfifo(folder / "pipe.jpg")
    good = {"a.jpg": picture(1), os.fsdecode(b"caf\xe9/\xe9t\xe9.jpg"): picture(2), "b": picture(3)}

    assert run_import(junk | other | good) == {"added": 3, "skipped": 4, "failed": 2}
    assert reasons(run_import).keys() == {*other, "loop", "gone.jpg", "pipe.jpg"}
    assert captions().keys() == {"a.jpg", "b", "\\xe9t\\xe9.jpg"}


def test_an_unreadable_folder_is_reported(run_import, monkeypatch):
    def scandir(path, scandir=os.scandir):
        if str(path).endswith("locked"):  # File modes do not stop root, who may run the tests.
            raise PermissionError(errno.EACCES, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", scandir)
    assert run_import({"locked/a.jpg": picture(1), "b.jpg": picture(2)}) == {
        "added": 1,
        "failed": 1,
    }
    assert reasons(run_import) == {"locked": "Permission denied."}


def test_a_full_disk_stops_the_import(run_import, monkeypatch):
    def keep(incoming):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(storage, "keep", keep)
    with pytest.raises(OSError, match="No space"):
        run_import({"a.jpg": picture()})
    assert not Photo.objects.exists()


def test_takeout_json_is_matched_however_it_is_named(run_import):
    long = "a rather long name for a holiday photo.jpg"
    photos = ["a.jpg", "a(1).jpg", "a-edited.jpg", "b.jpg", "b(1).jpg", "c.jpg", "c(1).jpg", long]
    sidecars = {
        "a.jpg.supplemental-metadata.json": "a",
        "a.jpg.supplemental-metadata(1).json": "second a",
        "b.json": "b",
        "b.jpg(1).json": "second b",
        "c.jpg.json": "c",
        f"{long}.supplemental-metadata"[:46] + ".json": "long",
    }
    files = {name: picture(seed) for seed, name in enumerate(photos)}
    run_import(files | {name: photo_json(caption) for name, caption in sidecars.items()})
    expected = ["a", "second a", "a", "b", "second b", "c", "", "long"]
    assert captions() == dict(zip(photos, expected, strict=True))


PARTS = [
    {f"{GOOGLE}/Été/a.jpg": picture(1), f"{GOOGLE}/Été/b.jpg.json": photo_json("Second")},
    {
        f"{GOOGLE}/Été/b.jpg": picture(2),
        f"{GOOGLE}/Été/a.jpg.json": photo_json(
            "First", place=PARIS, people=[{"name": "Zoë"}], favorited=True
        ),
    },
    {
        f"{GOOGLE}/Été/メタデータ.json": album_json("Summer: 2019"),
        f"{GOOGLE}/2019/a.jpg": picture(1),
    },
]


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize("order", ["together", "forwards", "backwards"])
def test_a_takeout_comes_together_from_its_parts(run_import, folder, packed, order):
    for number, part in enumerate(PARTS):
        write(folder / str(number), {f"takeout-{number}.zip": zipped(part)} if packed else part)
    for within in {"together": [""], "forwards": "012", "backwards": "210"}[order]:
        run_import(within=within)

    assert captions() == {"a.jpg": "First", "b.jpg": "Second"}
    assert albums() == {"Summer: 2019": ["a.jpg", "b.jpg"]}
    photo = Photo.objects.get(filename="a.jpg")
    assert (photo.taken_local, photo.offset_minutes) == (datetime(2019, 8, 21, 13, 21, 36), 120)
    assert (photo.lat, photo.lon) == PARIS
    assert photo.person_tags.get().person.name == "Zoë" and photo.favourites.exists()
    assert "skipped" not in run_import()


def test_what_google_had_put_away_is_put_away_unless_it_was_here_before(run_import, api):
    upload(api, picture(3), "mine.jpg")
    flags = {"binned": "trashed", "archived": "archived", "mine": "trashed"}
    files = {f"{name}.jpg": picture(seed) for seed, name in enumerate(flags, 1)}
    files |= {f"{name}.jpg.json": photo_json(**{flag: True}) for name, flag in flags.items()}
    for _ in range(2):
        run_import(files)
        states = {p.filename: (p.trashed_at is not None, p.hidden) for p in Photo.objects.all()}
        assert states == {
            "binned.jpg": (True, False),
            "archived.jpg": (False, True),
            "mine.jpg": (False, False),
        }


def test_two_photos_with_one_name_and_time_keep_their_own_sidecars(run_import):
    taken = "2019:06:09 12:57:32"
    for seed, camera in enumerate(["hers", "his"]):
        files = {"a.jpg": picture(seed, taken=taken), "a.xmp": tagged(caption=camera)}
        run_import(files, f"{camera}/DCIM/100")
    assert sorted(Photo.objects.values_list("caption", flat=True)) == ["hers", "his"]


def test_a_stray_sidecar_is_not_given_to_a_namesake_from_another_year(run_import):
    run_import({"a.jpg": picture(taken="2019:06:09 12:57:32")}, "new/DCIM/100")
    stray = tagged(caption="Wrong", attributes='xmp:CreateDate="2010-01-01T10:00:00"')
    assert run_import({"a.xmp": stray}, "old/DCIM/100") == {"skipped": 1}
    assert captions() == {"a.jpg": ""}


def test_folders_become_albums_which_a_trashed_duplicate_joins(run_import, api, owner):
    old = upload(api, picture(1), "old.jpg").json()["id"]
    assert api.post("/api/v1/edits", {"ids": [old], "trashed": True}).status_code < 300
    names = ["Trip/a.jpg", "2019/Birthday/b.jpg", "2020/Birthday/c.jpg"]
    run_import({name: picture(seed) for seed, name in enumerate(names, 1)}, folders_as_albums=True)
    assert albums() == {
        "Trip": ["old.jpg"],
        "2019 – Birthday": ["b.jpg"],
        "2020 – Birthday": ["c.jpg"],
    }
    assert not Photo.objects.exclude(trashed_at=None).exists()


def test_bad_archives_are_refused_and_the_rest_goes_on(run_import, folder, monkeypatch):
    monkeypatch.setattr(archives, "_ALWAYS_ALLOWED_BYTES", 2**20)
    monkeypatch.setattr(archives, "MAX_MEMBERS", 3)
    flipped = bytearray(zipped({"flipped.jpg": picture(4)}, zipfile.ZIP_STORED))
    flipped[500] ^= 255
    files = {
        "bomb.zip": zipped({"a.jpg": bytes(2**22)}),
        "many.zip": zipped(dict.fromkeys("abcd", b"")),
        "cut.zip": zipped({"a.jpg": picture(1)})[:-40],
        "flipped.zip": bytes(flipped),
        "odd.zip": zipped({"../../up.jpg": picture(2), "inner.zip": zipped({"a.jpg": picture(3)})}),
    }
    assert run_import(files) == {"added": 1, "skipped": 1, "failed": 4}
    why = reasons(run_import)
    assert "expands too much" in why["bomb.zip"] and "too many files" in why["many.zip"]
    assert "damaged" in why["cut.zip"] and "damaged" in why["flipped.jpg"]
    assert "Unpack it" in why["inner.zip"]
    assert MediaFile.objects.get().name == "up.jpg" and not list(folder.parent.glob("up.jpg"))
