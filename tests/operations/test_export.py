import base64
import errno
import io
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError

from albums import storage
from albums.media.sidecars import read_sidecar
from albums.models import Photo
from evaluation.library import wait_until
from operations.exporting.files import PROBLEMS_NAME
from operations.exporting.record import read_record
from tests.conftest import client_of
from tests.operations.exports import WAYS, in_folder, run_export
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


def upload_zip(api, content):
    """As the browser does."""
    batch = api.post("imports").json()["id"]
    name = base64.b64encode(b"Tessera export.zip").decode()
    headers = {"Upload-Length": str(len(content)), "Upload-Metadata": f"filename {name}"}
    upload_id = api.post("uploads", headers=headers).headers["Location"].rpartition("/")[2]
    headers = {"Upload-Offset": "0", "Content-Type": "application/offset+octet-stream"}
    headers["Tessera-Import"] = batch
    assert api.patch(f"uploads/{upload_id}", data=content, headers=headers).ok
    assert api.post(f"imports/{batch}/finish", json={}).ok
    wait_until(lambda: api.get(f"imports/{batch}").json()["state"] == "done")


def test_an_export_imports_again_without_loss(library, tmp_path):
    first, second, third = map(library.add_user, ("first", "second", "third"))
    library.start()
    contents = [picture(n, taken="2019:08:21 11:21:36") for n in range(3)] + [picture(3)]
    ids = [first.post("photos", files={"file": ("a.jpg", c)}).json()["id"] for c in contents]
    for reply in (
        first.patch(f"photos/{ids[0]}", json=EDITS),
        first.post("albums", json={"name": "A | B", "description": "Two", "photos": ids[:2]}),
        first.post("events", json={"name": "Grandma's", "examples": ids[:2]}),
        first.post("albums", json={"name": "A | B"}),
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
    upload_zip(third, first.get("export").content)
    for user in (second, third):
        user.wait_until_indexed()
        for theirs, ours in zip(described(user), described(first), strict=True):
            assert theirs == ours


def test_a_user_exports_their_own_photos_from_the_browser(api, relative):
    upload(api, picture(taken="2019:08:21 11:21:36"), "mine.jpg")
    upload(client_of(relative), picture(1), "theirs.jpg")
    archive = zipfile.ZipFile(io.BytesIO(api.get("/api/v1/export").getvalue()))
    assert archive.namelist() == ["2019/2019-08-21/mine.jpg", "2019/2019-08-21/mine.jpg.xmp"]
    sidecar = archive.read(archive.namelist()[1])
    assert read_record(sidecar)["filename"] == "mine.jpg"
    assert read_record(sidecar.replace(b'"rotation": 0', b'"rotation": 7')) is None


def damage(photo):
    path = storage.path_of(photo.original)
    path.write_bytes(path.read_bytes()[:-20] + bytes(20))
    return path.read_bytes()


@pytest.mark.parametrize("export", WAYS)
def test_each_damaged_or_missing_file_is_named(api, owner, export, tmp_path):
    for seed, name in enumerate(("sound.jpg", "damaged.jpg", "gone.jpg", "live.jpg"), 7100):
        upload(api, picture(seed), name)
    photos = {photo.filename: photo for photo in Photo.objects.all()}
    damaged = damage(photos["damaged.jpg"])
    storage.path_of(photos["gone.jpg"].original).unlink()
    photos["live.jpg"].files.create(role="motion", sha256="0" * 64, size=1, name="live.mov")

    files = export(owner, tmp_path)
    problems = dict(line.split(": ", 1) for line in files.pop(PROBLEMS_NAME).decode().splitlines())
    assert list(problems) == ["No date/damaged.jpg", "No date/gone.jpg", "No date/live.mov"]
    assert "damaged" in problems["No date/damaged.jpg"]
    assert files["No date/damaged.jpg"] == damaged
    stems = ("sound", "damaged", "live")
    assert set(files) == {f"No date/{stem}.jpg{end}" for stem in stems for end in ("", ".xmp")}


@pytest.mark.parametrize("export", WAYS)
def test_a_file_that_cannot_be_read_does_not_end_the_export(
    api, owner, export, tmp_path, monkeypatch
):
    upload(api, picture(7110), "a.jpg")
    bad_sector, really_open = storage.path_of(Photo.objects.get().original), Path.open
    upload(api, picture(7111), "b.jpg")

    def opened(path, *arguments, **options):
        if path == bad_sector:
            raise OSError(errno.EIO, "Input/output error")
        return really_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", opened)
    files = export(owner, tmp_path)
    assert b"a.jpg: It could not be read" in files[PROBLEMS_NAME]
    assert files["No date/b.jpg"] == picture(7111)
    monkeypatch.undo()
    assert sorted(export(owner, tmp_path)) == [
        f"No date/{name}" for name in ("a.jpg", "a.jpg.xmp", "b.jpg", "b.jpg.xmp")
    ]


def test_the_command_fails_on_damage_and_keeps_an_earlier_good_copy(api, owner, tmp_path, capsys):
    upload(api, picture(7120), "a.jpg")
    before = in_folder(owner, tmp_path)
    damage(Photo.objects.get())
    with pytest.raises(CommandError, match="1 file is missing or damaged"):
        run_export(owner, tmp_path)
    assert "No date/a.jpg: It is damaged" in capsys.readouterr().err
    after = in_folder(owner, tmp_path)
    assert after.pop(PROBLEMS_NAME)
    assert after == before

    upload(api, picture(7120), "a.jpg")
    run_export(owner, tmp_path)
    assert not (tmp_path / PROBLEMS_NAME).exists()
