"""Work on a photo whose drive is away loses nothing, and goes on when the drive returns."""

import sqlite3
from contextlib import closing

import pytest

from albums import storage
from albums.importing.paths import import_paths
from albums.models import Job, Photo
from albums.photos.offline import resume_returned
from evaluation.library import Api, wait_until
from indexing.models import IndexVersion, SemanticIndex
from indexing.pipeline import advance_move, catch_up
from indexing.stored_rows import is_moving
from tests.albums.media.samples import quarters, video
from tests.pictures import picture, run_jobs, upload
from tests.stored.releases import stored_library

EVERYTHING = {"layout": [[{"concept": "sky"}]], "min_score": 0}


class Drive:
    def __init__(self, folder):
        self.folder, self._away = folder, folder.with_name("away")

    def unmount(self):
        self.folder.rename(self._away)

    def mount(self):
        self._away.rename(self.folder)


@pytest.fixture
def drive(owner, tmp_path, settings):
    settings.WORKER_THREADS = 1
    folder = tmp_path / "drive"
    folder.mkdir()
    (folder / "a.jpg").write_bytes(picture())
    (folder / "b.avi").write_bytes(video("avi", "mpeg4", [quarters()] * 60))
    import_paths(owner, [folder], in_place=True)
    return Drive(folder)


def found(api):
    return {tile["filename"] for tile in api.post("/api/v1/search", EVERYTHING).json()["results"]}


def rows():
    return dict(SemanticIndex.objects.values_list("photo__filename", "id"))


def upgrade(old_name):
    IndexVersion.objects.filter(rows__isnull=False).update(name=old_name)
    catch_up()
    run_jobs()
    advance_move()
    assert not is_moving()


def test_upgrades_keep_offline_photos_in_search_and_index_them_when_they_return(api, drive):
    run_jobs()
    drive.unmount()
    for name in ("classic-older", "classic-old"):
        upgrade(name)
        assert found(api) == {"a.jpg", "b.avi"}
    status = api.get("/api/v1/status").json()
    assert (status["waiting"], status["failed"], status["offline"]) == (0, 0, 2)
    resume_returned()
    assert not Job.objects.waiting().exists()

    stand_ins = rows()
    drive.mount()
    resume_returned()
    run_jobs()
    assert all(row > stand_ins[name] for name, row in rows().items())
    assert not Job.objects.filter(kind="index").exists()


def test_an_offline_photo_with_no_thumbnail_comes_back_with_its_drive(api, drive):
    run_jobs()
    drive.unmount()
    photo = Photo.objects.get(filename="a.jpg")
    storage.remove_derived(photo.id)
    upgrade("classic-older")
    assert found(api) == {"b.avi"}
    drive.mount()
    resume_returned()
    run_jobs()
    assert found(api) == {"a.jpg", "b.avi"}
    assert api.get(f"/api/v1/photos/{photo.id}/thumbnail").status_code == 200


def test_a_damaged_original_stays_in_search_through_an_upgrade(api):
    upload(api, picture(), "a.jpg")
    run_jobs()
    storage.original_path(Photo.objects.get().sha256).write_bytes(b"zeros")
    upgrade("classic-older")
    assert found(api) == {"a.jpg"}
    assert api.get("/api/v1/queue").json()["failed"] == 1


def test_a_rotation_is_indexed_though_the_drive_goes_and_is_refused_while_it_is_away(api, drive):
    run_jobs()
    before, address = rows(), f"/api/v1/photos/{Photo.objects.get(filename='a.jpg').id}"
    assert api.patch(address, {"rotation": 90}).status_code == 200
    drive.unmount()
    run_jobs()
    assert rows()["a.jpg"] > before["a.jpg"]
    assert "offline" in api.patch(address, {"rotation": 180}).json()["detail"]
    assert api.get(address).json()["rotation"] == 90
    assert api.get(f"{address}/thumbnail").status_code == 200


def test_a_video_is_converted_once_its_drive_is_back(api, drive):
    address = f"/api/v1/photos/{Photo.objects.get(filename='b.avi').id}/video"
    assert api.get(address).status_code == 202
    drive.unmount()
    run_jobs()
    run_jobs()
    queue = api.get("/api/v1/queue").json()
    assert [work["kind"] for work in queue["offline"]] == ["video", "video ahead"]
    assert (queue["waiting"], queue["failed"]) == ([], 0)
    drive.mount()
    resume_returned()
    run_jobs()
    assert api.get(address).status_code == 200


def test_a_worker_resumes_what_0_2_gave_up_as_offline_and_no_command_waits_for_it(tmp_path):
    with stored_library("0.2", "opened", tmp_path) as library:
        with closing(sqlite3.connect(tmp_path / "data/library.sqlite3")) as database, database:
            photo = "(SELECT id FROM albums_photo WHERE filename = 'garden.jpg')"
            database.execute(f"DELETE FROM indexing_semanticindex WHERE photo_id = {photo}")
            database.execute(
                "INSERT INTO albums_job (kind, photo_id, running, failures, error) "
                f"VALUES ('index', {photo}, 0, 1, 'The original is offline or missing.')"
            )
        drive = Drive(tmp_path / "photos")
        drive.unmount()
        api = Api(library.start("--no-worker"), library.expected["token"])
        status = api.get("status").json()
        assert (status["failed"], status["offline"]) == (0, 1)
        library.stop()
        assert "1 photos are offline" in library.run("reindex").stdout
        library.start()
        drive.mount()
        wait_until(lambda: not api.get("status").json()["offline"])
        api.wait_until_indexed()
        results = api.post("search", json=EVERYTHING).json()["results"]
        assert "garden.jpg" in [tile["filename"] for tile in results]
