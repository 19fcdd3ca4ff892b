import io
import zipfile

import pytest

from albums.media.sidecars import read_sidecar
from albums.media.types import Offline
from albums.models import Photo
from albums.zips import FreeNames
from tessera.exporting.export import export_photo
from tessera.exporting.record import read_record
from tests.conftest import client_of
from tests.pictures import picture, upload

EDITS = {
    "caption": 'Zoë says "<hi>" & waves\non two lines',
    "keywords": ["été", "a|b"],
    "people": ["Zoë"],
    "taken_local": "1919-05-01T12:00:00",
    "utc_offset": "+05:45",
    "lat": -33.8568,
    "lon": 151.2153,
    "rating": 4,
    "rotation": 90,
    "favourite": True,
}


def described(api):
    tiles = api.post("search").json()["results"]
    tiles += api.post("search", json={"hidden": True}).json()["results"]
    photos = {}
    for tile in tiles:
        photo = api.get(f"photos/{tile['id']}").json()
        photo["people"] = [person["name"] for person in photo["people"]]
        varying = ("id", "owner_name", "revision", "indexed", "color")
        photos[photo["sha256"]] = {k: v for k, v in photo.items() if k not in varying}
    albums = [(a["name"], a["description"], a["count"]) for a in api.get("albums").json()["albums"]]
    taught = api.post("search", json={"text": "Grandma's"}).json()["results"]
    return photos, albums, sorted(tile["taken_local"] or "" for tile in taught)


def test_an_export_imports_again_without_loss(library, tmp_path):
    first, second = library.add_user("first"), library.add_user("second")
    library.start()
    contents = [picture(n, taken="2019:08:21 11:21:36") for n in range(3)] + [picture(3)]
    ids = [first.post("photos", files={"file": ("a.jpg", c)}).json()["id"] for c in contents]
    for reply in (
        first.patch(f"photos/{ids[0]}", json=EDITS),
        first.post("albums", json={"name": "A | B", "description": "Two", "photos": ids[:2]}),
        first.post("events", json={"name": "Grandma's", "examples": ids[:2]}),
        first.post("hidden", json={"photos": ids[2:3], "hidden": True}),
    ):
        assert reply.ok, reply.text
    first.wait_until_indexed()

    folder = tmp_path / "export"
    for _ in range(2):
        assert "Exported 4 photos" in library.run("export", folder, "--user", "first").stdout
    names = ["1919/1919-05-01/a", "2019/2019-08-21/a", "2019/2019-08-21/a 2", "No date/a"]
    assert [(folder / f"{name}.jpg").read_bytes() for name in names] == contents
    assert len(list(folder.rglob("*.xmp"))) == 4
    standard = read_sidecar((folder / f"{names[0]}.jpg.xmp").read_bytes())
    assert (standard.caption, standard.keywords) == (EDITS["caption"], EDITS["keywords"])
    assert (standard.capture.local.year, standard.capture.offset_minutes) == (1919, 345)
    assert (round(standard.lat, 6), standard.people[0].name) == (EDITS["lat"], "Zoë")

    library.run("import_photos", folder, "--user", "second")
    for theirs, ours in zip(described(second), described(first), strict=True):
        assert theirs == ours


def test_a_user_exports_their_own_photos_from_the_browser(api, relative):
    upload(api, picture(taken="2019:08:21 11:21:36"), "mine.jpg")
    upload(client_of(relative), picture(1), "theirs.jpg")
    archive = zipfile.ZipFile(io.BytesIO(api.get("/api/v1/export").getvalue()))
    assert archive.namelist() == ["2019/2019-08-21/mine.jpg", "2019/2019-08-21/mine.jpg.xmp"]
    sidecar = archive.read(archive.namelist()[1])
    assert read_record(sidecar)["filename"] == "mine.jpg"
    assert read_record(sidecar.replace(b'"rotation": 0', b'"rotation": 7')) is None


def test_a_live_photo_whose_clip_is_offline_is_exported_with_a_warning(api, tmp_path):
    upload(api, picture(), "a.jpg")
    photo = Photo.objects.get()
    photo.files.create(role="motion", sha256="0" * 64, size=1, name="a.mov")
    with pytest.raises(Offline, match="clip"):
        export_photo(photo, tmp_path, FreeNames())
    assert sorted(path.name for path in tmp_path.glob("*/*")) == ["a.jpg", "a.jpg.xmp"]
