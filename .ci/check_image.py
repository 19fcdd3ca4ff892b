"""Follow the Dockerfile natively, and import and show every camera file with the result.

The argument is the bin folder of the Python that the Dockerfile names.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from dockerfile import Image
from platformdirs import user_cache_path

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT))

from evaluation.library import Api, Library, scratch_library, wait_until  # noqa: E402
from indexing.siglip2.prepare import prepare  # noqa: E402
from tests.albums.media.samples import camera_files, encoded, quarters, video  # noqa: E402
from tests.shared import CAMERA_FILES  # noqa: E402


def gather_files(folder: Path) -> None:
    folder.mkdir()
    (folder / "made.jpg").write_bytes(encoded(quarters()))
    (folder / "made.avi").write_bytes(video("avi", "mpeg4"))
    if CAMERA_FILES.is_dir():
        notes = shutil.ignore_patterns("expected.json", "CREDITS.md")
        shutil.copytree(CAMERA_FILES, folder / "cameras", ignore=notes)
    else:
        print(f"There are no camera files at {CAMERA_FILES}; only two made-up files are tried.")


def check(library: Library, api: Api, photos: Path, serve: list[str]) -> None:
    report = library.run("import_photos", photos)
    print(report.stdout.splitlines()[-1])
    assert " 0 failed" in report.stdout and " 0 skipped" in report.stdout, report
    assert serve[0] == "serve"
    library.start(*serve[1:], "--host", "127.0.0.1")
    assert 'src="/static/' in api.get("../../").text

    found = api.post("search", json={"text": "a photo", "min_score": 0, "limit": 200}).json()
    shown = [api.get(f"photos/{photo['id']}").json() for photo in found["results"]]
    for photo in shown:
        api.get(f"photos/{photo['id']}/preview").raise_for_status()
        if photo["kind"] == "video" or photo["has_motion"]:
            play(api, photo["id"])
    # A Live Photo's clip is part of its still, and so has been played with it.
    clips = {name for name in camera_files("video") if name.startswith("live/")}
    wanted = {
        f["sha256"] for name, f in camera_files("photo", "video").items() if name not in clips
    }
    missing = wanted - {photo["sha256"] for photo in shown}
    assert not missing and len(shown) == len(wanted) + 2, report.stdout + library.log
    print(f"The image's Tessera finds and shows {len(shown)} photos and videos.")


def play(api: Api, photo_id: str) -> None:
    wait_until(lambda: api.get(f"photos/{photo_id}/video").status_code != 202, pause=1)
    api.get(f"photos/{photo_id}/video").raise_for_status()


def main(base_programs: Path, folder: Path) -> None:
    folder.chmod(0o755)
    image = Image(ROOT, folder, base_programs)
    image.build()
    # As a volume that an earlier start has filled, which spares a second download.
    models = Path(os.environ.get("TESSERA_MODELS") or user_cache_path("tessera") / "models")
    prepare(models)
    volume = image.environment["TESSERA_MODELS"]
    shutil.copytree(models, volume, copy_function=shutil.copyfile, dirs_exist_ok=True)
    gather_files(folder / "photos")
    os.chdir(image.root)
    with (
        patch("evaluation.library.MANAGE", [*image.as_user, *image.entrypoint]),
        scratch_library(folder, **image.environment) as library,
    ):
        check(library, library.add_user("owner"), folder / "photos", image.command)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
