import io

import av
import pytest

from albums.albums.contents import add_to_album, album_named
from albums.jobs import job_queue
from albums.models import Job, Photo
from tests.albums.media.samples import quarters, video
from tests.conftest import client_of
from tests.pictures import picture, run_jobs, upload
from tests.shared import CAMERA_FILES, needs_shared

LIVE = ["IMG_7943.HEIC", "IMG_7943_HEVC.MOV"]


def send(api, name):
    return upload(api, (CAMERA_FILES / "live" / name).read_bytes(), name)


def played(api, photo_id):
    reply = api.get(f"/api/v1/photos/{photo_id}/video")
    assert (reply.status_code, reply["Content-Type"]) == (200, "video/mp4")
    with av.open(io.BytesIO(reply.getvalue())) as container:
        assert container.streams.video[0].codec_context.name == "h264"
        return next(container.decode(video=0))


def test_a_plain_mp4_is_sent_as_it_is_and_follows_a_rotation(api, outsider):
    content = video()
    photo_id = upload(api, content, "a.mp4").json()["id"]
    url = f"/api/v1/photos/{photo_id}/video"
    part = api.get(url, HTTP_RANGE="bytes=100-")
    assert (part.status_code, part.getvalue()) == (206, content[100:])
    assert client_of(outsider).get(url).status_code == 404
    Photo.objects.update(rotation=90, revision=1)
    assert played(api, photo_id).rotation == -90


def test_a_still_has_no_video(api):
    assert api.get(f"/api/v1/photos/{upload(api, picture()).json()['id']}/video").status_code == 404


def test_a_long_video_is_converted_by_the_worker_after_indexing(api):
    photo_id = upload(api, video("avi", "mpeg4", [quarters()] * 60), "a.avi").json()["id"]
    assert job_queue.run(Job.objects.get(kind="video ahead").id) is None
    waiting = api.get(f"/api/v1/photos/{photo_id}/video")
    assert (waiting.status_code, waiting["Retry-After"]) == (202, "3")
    run_jobs()
    assert played(api, photo_id).width == 96


@needs_shared
@pytest.mark.parametrize("name", ["google_motion.jpg", "samsung_motion.heic"])
def test_a_motion_photo_plays(api, name):
    assert played(api, send(api, name).json()["id"]).width > 0


@needs_shared
@pytest.mark.parametrize("names", [LIVE, LIVE[::-1]])
def test_a_live_photo_is_one_item_in_either_order_and_for_one_owner(api, owner, outsider, names):
    theirs = send(client_of(outsider), names[1]).json()
    first = send(api, names[0]).json()
    add_to_album(owner, album_named(owner, "Spring"), [owner.photos.get().id])
    owner.photos.update(caption="Mine")
    photo = send(api, names[1]).json()

    assert (photo["id"], photo["filename"], photo["kind"]) == (first["id"], LIVE[0], "photo")
    assert (photo["width"], photo["duration"], photo["has_motion"]) == (100, None, True)
    assert (photo["taken_local"], photo["caption"]) == ("2026-03-23T15:57:20", "Mine")
    assert owner.photos.get().album_entries.exists()
    assert played(api, photo["id"]).width > 100
    assert [send(api, name).status_code for name in LIVE] == [200, 200]
    assert not Photo.objects.get(id=theirs["id"]).has_motion
