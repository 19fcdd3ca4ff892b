"""What was locked, archived or deleted elsewhere is never shown, whatever the order of arrival."""

import io
import json
from base64 import b64encode
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rest_framework.test import APIClient

from albums.albums.contents import add_to_album, album_named, published_photos
from albums.importing import batches, entries
from albums.importing.models import Import
from albums.importing.paths import import_paths
from albums.jobs import job_queue
from albums.models import Job, Photo
from albums.photos.trash import restore_photos
from albums.visibility import listed_photos, visible_photos
from operations.exporting.record import record_of
from tests.albums.importing.test_resumable import send
from tests.albums.media.samples import xmp
from tests.family import in_one_household, share_library
from tests.pictures import picture, upload
from tests.shared import SHARED, needs_shared
from tests.takeout import photo_json, write, zipped

YEAR = "Takeout/Google Photos/Photos from 2019"
APPLE = "iCloud Photos Part 1 of 2"
TAKEOUT = {
    f"{YEAR}/plain.jpg": picture(1),
    f"{YEAR}/plain.jpg.json": photo_json(),
    f"{YEAR}/locked.jpg": picture(2),
    f"{YEAR}/locked.jpg.supplemental-metadata.json": photo_json(inLockedFolder=True),
    f"{YEAR}/locked-edited.jpg": picture(3),
    f"{YEAR}/archived.jpg": picture(4),
    f"{YEAR}/archived.jpg.json": photo_json(archived=True),
    "Takeout/Google Photos/Trip/archived.jpg": picture(4),
    "Takeout/Google Photos/Bin/binned.jpg": picture(5),
    "Takeout/Google Photos/Bin/binned.jpg.json": photo_json(trashed=True),
}
TABLE = b"imgName,hidden,deleted\nplain.jpg,no,no\nlocked.jpg,yes,no\nbinned.jpg,no,yes\n"
ICLOUD = {
    f"{APPLE}/Photos/Photo Details.csv": TABLE,
    f"{APPLE}/Photos/plain.jpg": picture(1),
    f"{APPLE}/Photos/binned.jpg": picture(5),
    "iCloud Photos Part 2 of 2/Photos/locked.jpg": picture(2),
    "iCloud Photos Part 2 of 2/Recently Deleted/deleted.jpg": picture(6),
}
PLACES = {"plain": "shown", "locked": "hidden", "locked-edited": "hidden", "archived": "hidden"}
PLACES |= {"binned": "trash", "deleted": "trash"}
LOCKED = {"a.jpg": picture(2), "a.jpg.json": photo_json(inLockedFolder=True)}


def places():
    return {
        photo.filename[:-4]: "trash" if photo.trashed_at else "hidden" if photo.hidden else "shown"
        for photo in Photo.objects.all()
    }


@pytest.fixture
def seen(owner, relative, monkeypatch):
    """What a relative sees now. `ever` has all that they saw after any file's arrival."""
    in_one_household(owner, relative)
    share_library(owner)

    def look():
        now = {photo.filename[:-4] for photo in visible_photos(relative)}
        look.ever |= now
        return now

    def take_in_and_look(*arguments, take_in=entries.take_in):
        arrived = take_in(*arguments)
        look()
        return arrived

    look.ever = set()
    monkeypatch.setattr(entries, "take_in", take_in_and_look)
    return look


class Browser:
    def __init__(self, api):
        self.api, self.id = api, api.post("/api/v1/imports", {}).json()["id"]
        self.url = f"/api/v1/imports/{self.id}"

    def send(self, files):
        parts = [SimpleUploadedFile("file", content) for content in files.values()]
        body = {"file": parts, "path": list(files)}
        return self.api.post(f"{self.url}/bundles", body, format="multipart").json()

    def send_zip(self, name, files):
        content = zipped(files)
        named = f"filename {b64encode(name.encode()).decode()}"
        headers = {"Upload-Length": str(len(content)), "Upload-Metadata": named}
        url = self.api.post("/api/v1/uploads", headers=headers)["Location"]
        send(self.api, url, 0, content, **{"Tessera-Import": self.id})

    def finish(self, **body):
        self.api.post(f"{self.url}/finish", body)
        return self.work()

    def work(self):
        job_queue.run(*batches.FINISH_IMPORT.jobs().values_list("id", flat=True))
        return self.api.get(self.url).json()

    def listed(self, state):
        return [file["path"] for file in self.api.get(f"{self.url}/problems?state={state}").json()]


def by_browser(api, files, **finish):
    browser = Browser(api)
    browser.send(files)
    return browser.finish(**finish)


WAYS = ["folder", "in place", "zip", "browser", "browser zip"]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data(), export=st.sampled_from([TAKEOUT, ICLOUD]))
def test_no_order_of_parts_shows_a_private_photo(api, owner, seen, tmp_path_factory, data, export):
    paths = data.draw(st.permutations(list(export)))
    cuts = sorted(data.draw(st.sets(st.integers(1, len(paths) - 1), max_size=3)))
    with transaction.atomic():
        seen.ever.clear()
        for start, end in zip([0, *cuts], [*cuts, None], strict=True):
            files, way = {p: export[p] for p in paths[start:end]}, data.draw(st.sampled_from(WAYS))
            if way == "browser":
                by_browser(api, files)
            elif way == "browser zip":
                browser = Browser(api)
                for number, path in enumerate(files):
                    browser.send_zip(f"{number}.zip", {path: files[path]})
                browser.finish()
            else:
                folder = tmp_path_factory.mktemp("part")
                write(folder, {"part.zip": zipped(files)} if way == "zip" else files)
                import_paths(owner, [folder], in_place=way == "in place")
            seen()
        outcome = seen(), seen.ever, places()
        transaction.set_rollback(True)
    names = {path.rpartition("/")[2][:-4] for path in export if path.endswith(".jpg")}
    assert outcome == ({"plain"}, {"plain"}, {name: PLACES[name] for name in names})


@needs_shared
@pytest.mark.parametrize("way", ["folder", "zip", "file by file", "an import for each file"])
def test_the_reported_exports_are_put_away(api, run_import, seen, way):
    reports = SHARED / "reports"
    paths = [*reports.glob("Takeout/**/*.*"), *reports.glob("iCloud*/**/*.*")]
    files = {str(path.relative_to(reports)): path.read_bytes() for path in sorted(paths)}
    if way == "file by file":
        browser = Browser(api)
        for path, content in files.items():
            browser.send({path: content})
        browser.finish()
    elif way == "an import for each file":
        for path, content in files.items():
            by_browser(api, {path: content})
    else:
        run_import({"all.zip": zipped(files)} if way == "zip" else files)
    assert seen() == seen.ever == {"moved", "print", "IMG_0101"}
    put_away = {"private": "hidden", "IMG_0102": "hidden", "IMG_0103": "trash"}
    assert places().items() >= put_away.items()


def abandon_imports():
    Import.objects.update(touched_at=timezone.now() - timedelta(hours=1))
    batches.tend_imports()
    batches.resume_imports()


def test_ordinary_photos_are_shared_though_nobody_finishes_their_import(api, seen):
    browser = Browser(api)
    browser.send({"Trip/a.jpg": picture(1)})
    upload(api, picture(2), "b.jpg")
    assert seen() == {"b"}
    abandon_imports()
    assert browser.work()["held"] == 0 and seen() == {"a", "b"}


def test_a_link_gives_nothing_of_a_photo_that_is_held(api, owner):
    by_browser(api, {f"{YEAR}/a.jpg": picture(1)})
    photo, album = Photo.objects.get(), album_named(owner, "Linked", "")
    add_to_album(owner, album, [photo.id])
    link = f"/api/v1/shared/{album.links.create(download=True).token}"

    def given():
        guest, parts = APIClient(), ("thumbnail", "preview", "original")
        statuses = {guest.get(f"{link}/photos/{photo.id}/{part}").status_code for part in parts}
        in_zip = ZipFile(io.BytesIO(guest.get(f"{link}/zip").getvalue())).namelist()
        return guest.get(link).json()["count"], len(in_zip), statuses

    assert given() == (0, 0, {404})
    api.delete("/api/v1/imports/held")
    assert given() == (1, 1, {200})


def test_a_photo_that_waits_for_its_sidecar_is_exported_as_hidden(api):
    by_browser(api, {f"{YEAR}/a.jpg": picture(1)})
    Browser(api).send({"b.jpg": picture(2)})
    exported = {photo.filename: record_of(photo)["hidden"] for photo in Photo.objects.all()}
    assert exported == {"a.jpg": True, "b.jpg": False}


@pytest.mark.parametrize("mishap", ["cut off", "damaged"])
def test_a_photo_without_a_sidecar_waits_only_until_its_folder_has_come_whole(api, seen, mishap):
    part = {"P/b.jpg.json": photo_json(), "P/b.jpg": picture(1), "P/c.jpg": picture(3)}
    part["P/a.jpg"], last = LOCKED["a.jpg"], LOCKED["a.jpg.json"]
    if mishap == "cut off":
        by_browser(api, part, cut_off=True)
    else:
        by_browser(api, part | {"P/a.jpg.json": last[:-5]})
        by_browser(api, part)
    by_browser(api, {"P/a.jpg": part["P/a.jpg"]})
    assert seen() == {"b"}
    assert by_browser(api, part | {"P/a.jpg.json": last})["held"] == 0
    assert seen() == seen.ever == {"b", "c"}


def test_an_upload_is_its_owners_alone_until_its_sidecars_have_come(api, owner, seen):
    browser = Browser(api)
    browser.send({"a.jpg": picture(2), "b.jpg": picture(1)})
    album = album_named(owner, "Linked", "")
    add_to_album(owner, album, list(Photo.objects.values_list("id", flat=True)))
    assert listed_photos(owner).count() == 2 and not seen() and not published_photos(album)
    browser.send({"a.jpg.json": LOCKED["a.jpg.json"]})
    assert browser.finish()["hidden"] == 1 and browser.listed("put_away") == ["a.jpg"]
    assert [tile["filename"] for tile in api.get(f"{browser.url}/photos").json()] == ["b.jpg"]
    assert seen() == seen.ever == {"b"} and published_photos(album).get().filename == "b.jpg"


def test_a_takeouts_photo_stays_off_its_owners_timeline_during_the_upload(api, owner):
    Browser(api).send({f"{YEAR}/a.jpg": picture(2)})
    assert not listed_photos(owner)


def test_the_owner_can_stop_waiting_for_a_sidecar(api, seen, relative):
    browser = Browser(api)
    browser.send({f"{YEAR}/a.jpg": picture(1), f"{YEAR}/b.jpg": picture(2)})
    assert browser.finish()["held"] == 2 and len(browser.listed("held")) == 2
    assert places() == {"a": "shown", "b": "shown"} and not seen()
    api.delete(f"/api/v1/imports/held?photo={Photo.objects.get(filename='a.jpg').id}")
    assert seen() == {"a"} and api.get("/api/v1/imports/held").json() == {"count": 1}
    api.delete("/api/v1/imports/held")
    assert seen() == {"a", "b"}


@pytest.mark.parametrize("how", ["told", "abandoned"])
def test_a_cut_off_upload_goes_on_waiting_for_its_sidecars(api, seen, how):
    browser = Browser(api)
    browser.send({"b.jpg.json": photo_json(), "b.jpg": picture(1), "a.jpg": LOCKED["a.jpg"]})
    if how == "told":
        browser.finish(cut_off=True)
    else:
        abandon_imports()
    assert "cut off" in browser.work()["error"] and seen() == {"b"}
    by_browser(api, LOCKED)
    assert seen.ever == {"b"} and places() == {"a": "hidden", "b": "shown"}


@pytest.mark.parametrize("way", ["folder", "browser"])
def test_photos_beside_a_damaged_table_wait_for_a_sound_one(api, run_import, seen, way):
    def bring(table):
        files = {"P/plain.jpg": picture(1), "P/locked.jpg": picture(2), "P/Details.csv": table}
        return run_import(files) if way == "folder" else by_browser(api, files)

    report = bring(TABLE.replace(b"yes,no", b"y?s,no"))
    assert (report["failed"], report["held"]) == (1, 2) and not seen()
    bring(TABLE)
    assert seen() == seen.ever == {"plain"}


def test_the_photo_of_a_sidecar_that_is_cut_off_waits(run_import, seen):
    cut_off = LOCKED | {"a.jpg.json": LOCKED["a.jpg.json"][:-5]}
    assert run_import(cut_off) == {"added": 1, "failed": 1, "held": 1} and not seen()


def test_a_photo_that_was_here_is_hidden_once_if_it_is_locked(api, run_import):
    upload(api, LOCKED["a.jpg"], "a.jpg")
    assert run_import(LOCKED) == {"already_there": 1, "hidden": 1}
    Photo.objects.update(hidden=False)
    assert run_import(LOCKED) == {"already_there": 1} and places() == {"a": "shown"}


def test_a_sidecar_on_its_own_locks_its_photo(api):
    upload(api, LOCKED["a.jpg"], "a.jpg")
    by_browser(api, {"a.jpg.json": LOCKED["a.jpg.json"]})
    assert places() == {"a": "hidden"}


def test_what_the_owner_took_out_of_the_trash_stays_out(run_import, owner):
    binned = {"a.jpg": picture(1), "a.jpg.json": photo_json(trashed=True)}
    assert run_import(binned) == {"added": 1, "trashed": 1}
    restore_photos(owner, [Photo.objects.get().id])
    assert run_import(binned) == {"already_there": 1} and places() == {"a": "shown"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_deleted_copy_does_not_take_the_living_photo_along(api, order):
    parts = [
        {"Takeout/Google Photos/Bin/a.jpg": picture(1), f"{YEAR}/a.jpg.json": photo_json()},
        {
            "Takeout/Google Photos/Bin/a.jpg.json": photo_json(trashed=True),
            f"{YEAR}/a.jpg": picture(1),
        },
    ]
    for part in parts[::order]:
        by_browser(api, part)
    assert places() == {"a": "shown"}


def test_an_album_named_archive_is_an_album(run_import):
    album = "Takeout/Google Photos/Archive"
    run_import({f"{album}/a.jpg": picture(1)}, "1")
    assert places() == {"a": "hidden"}
    run_import({f"{album}/a.jpg.json": photo_json()}, "2")
    assert places() == {"a": "shown"}


def test_a_photo_that_was_exported_hidden_arrives_hidden(run_import, seen):
    record = f'<t:Record xmlns:t="urn:tessera:xmp:1">{json.dumps({"hidden": True})}</t:Record>'
    run_import({"a.jpg": picture(1), "a.jpg.xmp": xmp(record, 'xmp:Rating="3"').encode()})
    assert places() == {"a": "hidden"} and not seen.ever


def test_a_worker_killed_in_mid_zip_shows_nothing_and_counts_rightly(api, seen, monkeypatch):
    browser = Browser(api)
    browser.send_zip("takeout.zip", TAKEOUT)
    assert api.post(f"{browser.url}/finish").json()["state"] == "working"
    assert {"kind": "import", "count": 1} in api.get("/api/v1/queue").json()["waiting"]

    def die_at_the_fourth(*arguments, take_in=entries.take_in):
        if Photo.objects.count() == 3:
            # A process that is killed saves nothing on its way out.
            patch.setattr(entries, "_save", lambda unsaved: None)
            raise SystemExit
        return take_in(*arguments)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(entries, "take_in", die_at_the_fourth)
        browser.work()
    assert places() == {"binned": "trash", "archived": "hidden", "locked-edited": "hidden"}
    Job.objects.update(running=False)
    report = browser.work()
    assert (report["state"], report["added"], report["already_there"]) == ("done", 5, 1)
    assert (report["hidden"], report["trashed"], seen.ever) == (3, 1, {"plain"})


def test_unpacking_that_keeps_failing_is_reported_and_can_be_tried_again(api, monkeypatch):
    browser = Browser(api)
    browser.send_zip("part.zip", {"a.jpg": picture(1)})
    with monkeypatch.context() as patch:
        patch.setattr(entries, "take_in", None)
        states = [browser.finish()["state"], browser.work()["state"], browser.work()["state"]]
    assert states == ["working", "working", "stopped"]
    [failure] = api.get("/api/v1/queue").json()["failures"]
    assert (failure["kind"], failure["error"]) == ("import", browser.work()["error"])
    report = browser.finish()
    assert (report["state"], report["error"], report["added"]) == ("done", "", 1)


def test_a_photo_that_comes_back_from_the_trash_is_reported_so(api, owner):
    upload(api, picture(1))
    Photo.objects.update(trashed_at=timezone.now())
    browser = Browser(api)
    [outcome] = browser.send({"a.jpg": picture(1)})
    assert outcome["restored"] and "trash" in outcome["reason"]
    assert browser.finish()["restored"] == 1 and browser.listed("restored") == ["a.jpg"]


def test_a_bundle_that_is_sent_again_counts_once(api):
    upload(api, picture(2))
    browser = Browser(api)
    files = {"a.jpg": picture(1), "b.jpg": picture(2), "c.jpg": b"", "d.txt": b"Dear all"}
    assert browser.send(files) == browser.send(files)
    report = browser.finish()
    assert [report[key] for key in ("added", "already_there", "failed", "skipped")] == [1, 1, 1, 1]
