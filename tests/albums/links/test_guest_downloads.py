import io
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from rest_framework.test import APIClient

from albums import sandbox, storage
from albums.links import stripped
from albums.models import Photo
from albums.photos.trash import delete_forever
from albums.signals import hourly
from tests.albums.links.test_links import share, unzip
from tests.pictures import picture, upload


@pytest.fixture
def shared(api):
    """A link's address, and the ids of its three photos."""
    ids = [upload(api, picture(seed)).json()["id"] for seed in range(3)]
    album = api.post("/api/v1/albums", {"name": "Summer", "photos": ids}).json()
    return share(api, {"url": f"/api/v1/albums/{album['id']}"}, download=True)[1], ids


def download(url, photo_id, **headers):
    return APIClient().get(f"{url}/photos/{photo_id}/original", headers=headers)


def copies(photo_id):
    return list(storage.downloads_folder().glob(photo_id.replace("-", "") + ".*"))


def test_a_copy_is_made_once_and_its_download_can_be_resumed(shared, monkeypatch):
    url, ids = shared
    zipped = unzip(APIClient().get(f"{url}/zip"))
    monkeypatch.delattr(sandbox, "run")
    assert unzip(APIClient().get(f"{url}/zip")) == zipped
    whole = download(url, ids[0])
    rest = download(url, ids[0], **{"Range": "bytes=9-", "If-Range": whole["ETag"]})
    assert (rest.status_code, rest.getvalue()) == (206, whole.getvalue()[9:])


def test_a_copy_follows_its_photo(api, shared, django_capture_on_commit_callbacks):
    url, (photo_id, *_) = shared
    assert download(url, photo_id).status_code == 200
    Photo.objects.filter(id=photo_id).update(rotation=90)
    turned = Image.open(io.BytesIO(download(url, photo_id).getvalue()))
    assert turned.getexif()[0x112] == 6
    api.delete(f"/api/v1/photos/{photo_id}")
    assert download(url, photo_id).status_code == 404
    with django_capture_on_commit_callbacks(execute=True):
        delete_forever(Photo.objects.filter(id=photo_id))
    assert not copies(photo_id)


def test_the_copies_least_lately_used_make_room_and_none_stays_long(shared, monkeypatch):
    url, (first, second, third) = shared
    monkeypatch.setattr(stripped, "MOST_FILES", 2)
    monkeypatch.setattr(stripped, "IN_USE_SECONDS", -1)
    for photo_id in first, second, first, third:
        download(url, photo_id)
    assert [len(copies(photo_id)) for photo_id in (first, second, third)] == [1, 0, 1]
    os.utime(*copies(first), (time.time(), time.time() - stripped.KEPT_SECONDS - 1))
    hourly.send(None)
    assert not copies(first) and copies(third)


def test_a_guest_needs_none_of_the_decoders_of_uploads(shared, settings, tmp_path):
    url, ids = shared
    pipes = [tmp_path / str(number) for number in range(settings.WORKER_THREADS)]
    with ThreadPoolExecutor(len(pipes)) as threads:
        for pipe in pipes:
            os.mkfifo(pipe)
        reading = [threads.submit(sandbox.run, pipe.read_text) for pipe in pipes]
        ends = [pipe.open("w") for pipe in pipes]
        status = download(url, ids[0]).status_code
        all_busy = not any(future.done() for future in reading)
        for end in ends:
            end.close()
    assert status == 200 and all_busy
