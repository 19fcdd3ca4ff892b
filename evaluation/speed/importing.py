"""From camera files to searchable photos, by every way in."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from evaluation.library import Api, Library, wait_until
from evaluation.metrics import Table
from evaluation.services import running_postgres, running_redis
from evaluation.speed.bench import Bench, seconds
from evaluation.speed.browser import attached, running_chromium, sign_in
from evaluation.speed.peers import immich_rate

UPLOADS_AT_ONCE = 4
BROWSER_SETTLES_SECONDS = 5


def command_rate(library: Library, folder: Path) -> float:
    library.add_user("owner")
    return len(list(folder.iterdir())) / seconds(lambda: library.run("import_photos", folder))


def _served(library: Library) -> Api:
    api = library.add_user("owner")
    library.start()
    wait_until(lambda: api.get("status").json()["worker_running"])
    return api


def _rest_rate(library: Library, folder: Path) -> float:
    api, files = _served(library), sorted(folder.iterdir())

    def upload_all() -> None:
        with ThreadPoolExecutor(UPLOADS_AT_ONCE) as threads:
            list(threads.map(lambda path: Api(library, api.token).upload(path), files))
        api.wait_until_indexed()

    rate = len(files) / seconds(upload_all)
    library.stop()
    return rate


def _browser_rate(library: Library, folder: Path) -> float:
    api, files = _served(library), sorted(folder.iterdir())
    with running_chromium() as address:
        with attached(address) as browser:
            sign_in(page := browser.contexts[0].pages[0], library)
            page.get_by_role("button", name="Upload", exact=True).click()
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Photos and videos").click()
            time.sleep(BROWSER_SETTLES_SECONDS)
            start = time.perf_counter()
            chooser.value.set_files(files)
        wait_until(lambda: api.get("status").json()["photos"] == len(files), 3600, pause=1)
        api.wait_until_indexed()
        rate = len(files) / (time.perf_counter() - start)
    library.stop()
    return rate


def measure(bench: Bench) -> list[Table]:
    bench.stop_servers()
    folder = bench.camera_jpegs(bench.files)
    peer = immich_rate(bench.camera_jpegs(max(bench.files // 3, 10)), bench.models)
    command, upload = command_rate(bench.library(), folder), _rest_rate(bench.library(), folder)
    browser = _browser_rate(bench.library(), folder)
    with running_postgres() as postgres, running_redis() as redis:
        addresses = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        server = command_rate(Library(bench.new_folder(), **addresses), folder)
    rows: list[tuple[str, float, float | str, str]] = [
        ("Immich's steps, bare", peer, "", ""),
        ("import_photos, the whole command", command, command / peer, "2 × Immich's"),
        ("Upload in Chromium, on the same cores", browser, browser / command, "0.85 × the command"),
        ("REST upload, four at a time", upload, upload / command, "0.85 × the command"),
        ("import_photos on PostgreSQL and Redis", server, server / command, "0.85 × the command"),
    ]
    title = f"Importing {bench.files} JPEGs of 8 to 12 MP until all are searchable"
    return [Table(title, ("Way", "Photos a second", "Ratio", "Target"), rows)]
