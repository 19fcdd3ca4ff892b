"""Real files from cameras and phones, through the REST API and as one folder."""

import io
from datetime import UTC, datetime

import pytest
from PIL import Image

from albums.importing.paths import import_paths
from albums.models import Album, Photo
from tests.albums.media.samples import camera_files
from tests.pictures import upload
from tests.shared import CAMERA_FILES, needs_shared

pytestmark = needs_shared
MEDIA = camera_files("photo", "video")


@pytest.mark.parametrize("name", MEDIA)
def test_an_uploaded_file_agrees_with_exiftool(api, name):
    expected, path = MEDIA[name], CAMERA_FILES / name
    # Under a neutral name, since a name may add a date.
    photo_id = upload(api, path.read_bytes(), f"file{path.suffix}").json()["id"]
    photo = api.get(f"/api/v1/photos/{photo_id}").json()

    for key in ("kind", "width", "height", "sha256"):
        assert photo[key] == expected[key]
    for key in ("caption", "model"):
        assert photo[key] == expected.get(key)
    assert photo["make"] == {"264": "Sony"}.get(expected.get("make"), expected.get("make"))
    assert photo["keywords"] == expected.get("keywords", [])
    place = expected.get("lat"), expected.get("lon")
    assert (photo["lat"], photo["lon"]) == pytest.approx(place, abs=1e-5)
    assert photo["duration"] == pytest.approx(expected.get("duration_s"), abs=0.04)
    if expected.get("taken_utc"):
        instant = datetime.fromisoformat(photo["taken_local"] + photo["utc_offset"])
        assert instant.astimezone(UTC) == datetime.fromisoformat(expected["taken_utc"])
    if expected.get("taken_date"):
        assert photo["taken_local"].startswith(expected["taken_date"])
    elif expected.get("taken_local") or not expected.get("taken_utc"):
        assert photo["taken_local"] == expected["taken_local"]
        assert photo["utc_offset"] == expected["utc_offset"]
    thumbnail = Image.open(io.BytesIO(api.get(f"/api/v1/photos/{photo_id}/thumbnail").getvalue()))
    shape = expected["width"] / expected["height"]
    assert thumbnail.width / thumbnail.height == pytest.approx(shape, rel=0.01)


def test_sidecars_albums_and_pairs_come_together_in_a_folder(owner):
    batch = import_paths(owner, [CAMERA_FILES / part for part in ("sidecar", "live", "Takeout")])
    assert not batch.entries.filter(state__in=["failed", "skipped"]).exists()
    photos = {photo.filename: photo for photo in Photo.objects.all()}

    assert {"IMG_4120.JPG", "IMG_E4120.JPG"} <= photos.keys()
    assert photos["IMG_7943.HEIC"].has_motion and "IMG_7943_HEVC.MOV" not in photos
    keywords = {keyword.name for keyword in photos["photoshop.jpg"].keywords.all()}
    assert keywords == {"desk", "coffee", "computer"}
    assert photos["no_metadata.jpg"].taken_local == datetime(2018, 11, 17, 20, 27, 31)
    described = photos["PXL_20231006_063851485.jpg"]
    assert described.caption == "Description from goggle photos" and described.favourites.exists()
    albums = {album.name: album.entries.count() for album in Album.objects.all()}
    assert albums == {"Album test 6/10/23": 3, "Gopher's gallery": 1}
