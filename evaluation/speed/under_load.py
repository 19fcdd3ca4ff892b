"""Search times and memory in a large library while an import runs."""

import os
import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from evaluation.library import Api, wait_until
from evaluation.metrics import Table
from evaluation.speed.bench import Bench, ask, megabytes, seconds
from evaluation.speed.pages import MAIN
from evaluation.speed.searching import searches

USERS = 10
SEARCHES_EACH = 20
PAUSE_SECONDS = 2
FILES = 450
# As the browser does.
UPLOADS_AT_ONCE = 3


def _p95_ms(api: Api, queries: list[dict]) -> float:
    def user(seed: int) -> list[float]:
        client, chance, times = Api(api.library, api.token), random.Random(seed), []
        for _ in range(SEARCHES_EACH):
            time.sleep(chance.uniform(0, PAUSE_SECONDS))
            times.append(seconds(partial(ask, client, "search", chance.choice(queries))))
        return times

    with ThreadPoolExecutor(USERS) as threads:
        return 1000 * float(np.quantile(list(threads.map(user, range(USERS))), 0.95))


def _upload(api: Api, folder: Path) -> None:
    # The sender stands for another device, so it should not take a core from the server.
    os.nice(19)
    with ThreadPoolExecutor(UPLOADS_AT_ONCE) as threads:
        list(threads.map(lambda path: Api(api.library, api.token).upload(path), folder.iterdir()))


def _import(api: Api, folder: Path) -> None:
    api.library.run("import_photos", "--user", "owner", folder)


def _meanwhile(
    api: Api, queries: list[dict], idle: float, bring_in: Callable[[Api, Path], None], folder: Path
) -> tuple[float, ...]:
    def status(of: str) -> int:
        return ask(api, "status").json()[of]

    before = status("photos")
    # In a process of its own, or sending files would hold up the clients that are being timed.
    importer = get_context("fork").Process(target=bring_in, args=(api, folder))
    importer.start()
    wait_until(lambda: status("photos") > before + 10)
    busy, memory = _p95_ms(api, queries), megabytes(api.library)
    assert status("waiting"), "the import ended too soon"
    importer.join()
    assert not importer.exitcode
    api.wait_until_indexed()
    return busy, busy / idle, *memory


def measure(bench: Bench) -> list[Table]:
    bench.stop_servers()
    family = bench.grown(bench.photos)
    api, library = family.owner, family.library
    queries = [query for kind in searches(bench, api).values() for query in kind]
    for route, body in [*MAIN.values(), *(("search", query) for query in queries)]:
        if "{" not in route:
            ask(api, route, body)
    idle = _p95_ms(api, queries)

    rows: list[tuple[str | float, ...]] = [("Nothing else runs", idle, "", *megabytes(library))]
    for way, bring_in in (("An upload runs", _upload), ("import_photos runs", _import)):
        rows.append((way, *_meanwhile(api, queries, idle, bring_in, bench.camera_jpegs(FILES))))
    columns = ("While", "p95, ms", "Ratio", "The server's PSS, MB", "Of that, mapped word cells")
    title = f"{USERS} users search {bench.photos:,} photos"
    return [Table(title, columns, rows, "The targets are a ratio of 3, and 1,500 MB.")]
