"""From camera files to searchable photos, by every way in."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from evaluation.library import Api, Library, wait_until
from evaluation.metrics import Table
from evaluation.services import running_postgres, running_redis
from evaluation.speed.bench import Bench, seconds
from evaluation.speed.peers import immich_rate

UPLOADS_AT_ONCE = 4


def command_rate(library: Library, folder: Path) -> float:
    library.add_user("owner")
    return len(list(folder.iterdir())) / seconds(lambda: library.run("import_photos", folder))


def _upload_rate(library: Library, folder: Path) -> float:
    api, files = library.add_user("owner"), sorted(folder.iterdir())
    library.start()
    wait_until(lambda: api.get("status").json()["worker_running"])

    def upload_all() -> None:
        with ThreadPoolExecutor(UPLOADS_AT_ONCE) as threads:
            list(threads.map(lambda path: Api(library, api.token).upload(path), files))
        api.wait_until_indexed()

    rate = len(files) / seconds(upload_all)
    library.stop()
    return rate


def measure(bench: Bench) -> list[Table]:
    bench.stop_servers()
    folder = bench.camera_jpegs(bench.files)
    peer = immich_rate(bench.camera_jpegs(max(bench.files // 3, 10)), bench.models)
    command, upload = command_rate(bench.library(), folder), _upload_rate(bench.library(), folder)
    with running_postgres() as postgres, running_redis() as redis:
        addresses = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        server = command_rate(Library(bench.new_folder(), **addresses), folder)
    rows: list[tuple[str, float, float | str, str]] = [
        ("Immich's steps, bare", peer, "", ""),
        ("import_photos, the whole command", command, command / peer, "2 × Immich's"),
        ("REST upload, four at a time", upload, upload / command, "0.85 × the command"),
        ("import_photos on PostgreSQL and Redis", server, server / command, "0.85 × the command"),
    ]
    title = f"Importing {bench.files} JPEGs of 8 to 12 MP until all are searchable"
    return [Table(title, ("Way", "Photos a second", "Ratio", "Target"), rows)]
