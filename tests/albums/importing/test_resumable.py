import base64
from datetime import timedelta
from uuid import UUID

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from albums import storage
from albums.importing import batches, entries
from albums.importing.models import Import, Upload
from albums.importing.receiving import expire_uploads
from albums.models import Photo
from tests.albums.importing.test_folders import albums, captions, tagged
from tests.conftest import client_of
from tests.pictures import picture, upload
from tests.takeout import zipped


def begin(api, size, name="a.jpg"):
    metadata = f"filename {base64.b64encode(name.encode()).decode()}"
    return api.post("/api/v1/uploads", headers={"Upload-Length": size, "Upload-Metadata": metadata})


def send(api, url, offset, piece, **headers):
    headers = {"Upload-Offset": str(offset), **headers}
    return api.patch(url, piece, content_type="application/offset+octet-stream", headers=headers)


def import_files(api, files, **options):
    url = f"/api/v1/imports/{api.post('/api/v1/imports').json()['id']}"
    for path, content in files.items():
        body = {"file": SimpleUploadedFile("file", content), "path": path}
        assert api.post(f"{url}/files", body, format="multipart").status_code == 200
    return api.post(f"{url}/finish", options).json()


def test_an_upload_goes_on_from_where_it_stopped(api, outsider):
    content = picture()
    url = begin(api, str(len(content)), "Trip/été.jpg")["Location"]
    assert send(api, url, 0, content[:100])["Upload-Offset"] == "100"
    assert send(api, url, 0, content).status_code == 409
    assert send(api, url, 100, content).status_code == 413
    assert api.head(url)["Upload-Offset"] == "100"
    assert [found["offset"] for found in api.get("/api/v1/uploads").json()] == [100]
    stranger = client_of(outsider)
    assert send(stranger, url, 100, content[100:]).status_code == 404
    assert stranger.get("/api/v1/uploads").json() == []

    assert send(api, url, 100, content[100:]).status_code == 204
    photo = api.get(url).json()["photo"]
    assert photo["filename"] == "été.jpg"
    assert api.get(f"/api/v1/photos/{photo['id']}/original").getvalue() == content
    assert api.head(url)["Upload-Offset"] == str(len(content))
    assert api.get("/api/v1/uploads").json() == []


def test_size_and_quota_are_checked_before_the_first_byte(api, owner):
    assert "too large" in begin(api, str(33 * 2**30)).json()["detail"]
    owner.quota_bytes = 1000
    owner.save()
    assert begin(api, "600").status_code == 201
    refused = begin(api, "600", "b.jpg")
    assert refused.status_code == 413 and "quota" in refused.json()["detail"]


@pytest.mark.parametrize("size", ["", "-1", "1e3", "9" * 30])
def test_a_length_that_is_no_number_is_refused(api, size):
    assert begin(api, size).status_code == 400


@pytest.mark.parametrize(("name", "cause"), [("a.jpg", "not a photo"), ("a.zip", "damaged")])
def test_a_bad_file_is_refused_with_its_last_byte(api, name, cause):
    url = begin(api, "8", name)["Location"]
    assert cause in send(api, url, 0, b"Dear all").json()["detail"]
    assert not storage.upload_path(Upload.objects.get().id).exists()


def test_an_abandoned_upload_expires(api):
    old, recent = (begin(api, "10")["Location"] for _ in range(2))
    old_id = UUID(old.rpartition("/")[2])
    Upload.objects.filter(id=old_id).update(touched_at=timezone.now() - timedelta(days=8))
    expire_uploads()
    assert (api.head(old).status_code, api.head(recent).status_code) == (404, 200)
    assert not storage.upload_path(old_id).exists()


def test_an_uploaded_folder_brings_its_sidecars_and_a_report(api, outsider):
    files = {"Trip/a.jpg": picture(1), "Trip/a.xmp": tagged(caption="Hi"), "Trip/b.jpg": b""}
    report = import_files(api, files, albums=True)
    assert (report["state"], report["added"], report["failed"]) == ("done", 1, 1)
    assert captions() == {"a.jpg": "Hi"} and albums() == {"Trip": ["a.jpg"]}
    url = f"/api/v1/imports/{report['id']}/problems?state=failed"
    assert [(p["path"], p["reason"]) for p in api.get(url).json()] == [
        ("Trip/b.jpg", "The file is empty.")
    ]
    assert client_of(outsider).get(url).status_code == 404


def test_a_sidecar_on_its_own_finds_its_photo_unless_there_are_two(api, outsider):
    for seed, name in enumerate(["a.jpg", "b.jpg", "b.jpg"]):
        upload(api, picture(seed), name)
    upload(client_of(outsider), picture(), "a.jpg")
    report = import_files(api, {"a.xmp": tagged(caption="Hi"), "b.xmp": tagged(caption="Which?")})
    assert list(Photo.objects.exclude(caption="").values_list("caption", flat=True)) == ["Hi"]
    [problem] = api.get(f"/api/v1/imports/{report['id']}/problems?state=skipped").json()
    assert "Several photos" in problem["reason"]


def test_unpacking_carries_on_where_a_worker_was_stopped(api, monkeypatch):
    content = zipped({f"{seed}.jpg": picture(seed) for seed in range(4)})
    batch_id = api.post("/api/v1/imports").json()["id"]
    url = begin(api, str(len(content)), "part.zip")["Location"]
    send(api, url, 0, content, **{"Tessera-Import": batch_id})
    assert api.post(f"/api/v1/imports/{batch_id}/finish").json()["state"] == "working"

    def take_two(*arguments, take_in=entries.take_in):
        if Photo.objects.count() == 2:
            raise SystemExit
        return take_in(*arguments)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(entries, "take_in", take_two)
        batches.work_off(Import.objects.get())
    assert Import.objects.get().state == "working"
    batches.work_off(Import.objects.get())
    report = api.get(f"/api/v1/imports/{batch_id}").json()
    assert (report["state"], report["added"], report["already_there"]) == ("done", 4, 0)
    assert not storage.upload_path(UUID(url.rpartition("/")[2])).exists()


def test_a_client_that_can_only_post_names_its_method(api):
    content = picture()
    url = begin(api, str(len(content)))["Location"]

    def post(method, piece=b""):
        headers = {"X-HTTP-Method-Override": method, "Upload-Offset": "0"}
        return api.post(url, piece, content_type="application/offset+octet-stream", headers=headers)

    assert post("PATCH", content[:100]).status_code == 204
    assert api.get(url, headers={"X-HTTP-Method-Override": "DELETE"}).status_code == 200
    assert post("HEAD")["Upload-Offset"] == "100"
    assert [post(method).status_code for method in ("", "dispatch", "delete")] == [405, 405, 204]
    assert not Upload.objects.exists()


def test_an_upload_that_was_begun_anew_leaves_no_orphan(api):
    content = picture()
    orphan, lookalike = (begin(api, str(len(content)))["Location"] for _ in range(2))
    send(api, orphan, 0, content[:100])
    send(api, lookalike, 0, b"other bytes")
    send(api, begin(api, str(len(content)))["Location"], 0, content)
    assert (api.head(orphan).status_code, api.head(lookalike).status_code) == (404, 200)


def test_an_orphan_does_not_hold_the_quota_against_its_own_file(api, owner):
    owner.quota_bytes = 1000
    owner.save()
    orphan = begin(api, "600")["Location"]
    assert begin(api, "600", "b.jpg").status_code == 413
    assert api.head(orphan).status_code == 200
    assert begin(api, "600").status_code == 201
    assert api.head(orphan).status_code == 404
