"""The commands as a user runs them, with real Celery workers."""

import io
import re

import requests
from django.core.management import call_command

from evaluation.library import wait_until
from evaluation.services import free_port
from indexing.siglip2.files import prepared_folder
from tests.pictures import picture

EVERYTHING = {"layout": [[{"concept": "sky"}]], "min_score": 0}


def searchable(api):
    return sorted(
        tile["filename"] for tile in api.post("search", json=EVERYTHING).json()["results"]
    )


def test_import_works_with_and_without_a_server(library, tmp_path):
    api = library.add_user("owner")
    folder = tmp_path / "Our photos"
    (folder / "trip").mkdir(parents=True)
    (folder / "trip" / "a.jpg").write_bytes(picture(1))
    (folder / "b.png").write_bytes(picture(2, format="PNG"))
    (folder / "broken.jpg").write_bytes(b"")
    (folder / ".DS_Store").write_bytes(b"junk")

    done = library.run("import_photos", folder)
    assert "2 added" in done.stdout
    assert "broken.jpg: The file is empty." in done.stdout + done.stderr
    assert ".DS_Store" not in done.stdout + done.stderr
    library.start()
    assert searchable(api) == ["a.jpg", "b.png"]

    (folder / "c.webp").write_bytes(picture(3, format="WEBP"))
    assert "1 added, 2 already there" in library.run("import_photos", folder).stdout
    assert searchable(api) == ["a.jpg", "b.png", "c.webp"]


def test_the_first_start_prints_a_setup_link_and_a_second_server_is_refused(library):
    library.start()
    assert re.search(rf"{library.url}/setup/\w{{32}}", library.log)
    second = library.run("serve", "--port", library.port, check=False)
    assert second.returncode and "Cannot listen" in second.stderr


def test_an_upload_survives_a_killed_server_and_is_indexed_after_a_restart(library, tmp_path):
    api = library.add_user("owner")
    (tmp_path / "a.jpg").write_bytes(picture())
    library.start("--no-worker")
    api.upload(tmp_path / "a.jpg")
    library.server.kill()

    def port_is_free():
        try:
            return not requests.get(f"{library.url}/healthz?only=web", timeout=10)
        except requests.ConnectionError:
            return True

    wait_until(port_is_free)
    library.start()
    api.wait_until_indexed()
    assert searchable(api) == ["a.jpg"]


def test_without_a_network_photos_are_browsable_and_indexing_resumes(library, tmp_path, models):
    cache = tmp_path / "models"
    library.environment |= {
        "TESSERA_FEATURES": "siglip2",
        "TESSERA_MODELS": str(cache),
        "HF_HOME": str(tmp_path / "hub"),
        "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}",
    }
    api = library.add_user("owner")
    library.start()
    (tmp_path / "a.jpg").write_bytes(picture())
    photo = api.upload(tmp_path / "a.jpg")
    assert api.get(f"photos/{photo['id']}/thumbnail").ok
    wait_until(lambda: api.get("status").json()["model"]["state"] == "unavailable")
    assert "TESSERA_FEATURES=classic" in api.get("status").json()["model"]["message"]

    prepared = prepared_folder(models, "int8")
    (cache / prepared.name).symlink_to(prepared)
    api.wait_until_indexed()
    assert searchable(api) == ["a.jpg"]


def test_the_schema_is_valid_and_browsable(api):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())
    assert "/api/v1/search" in api.get("/api/v1/schema").json()["paths"]
    assert b"swagger-ui" in api.get("/api/v1/docs").content
