"""Search times and memory in a large library while an import runs."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from evaluation.library import Api, wait_until
from evaluation.metrics import Table
from evaluation.speed.bench import Bench, ask, megabytes, seconds
from evaluation.speed.pages import MAIN
from evaluation.speed.searching import searches

USERS = 10
SEARCHES_EACH = 20
PAUSE_SECONDS = 2


def _p95_ms(api: Api, queries: list[dict]) -> float:
    def user(seed: int) -> list[float]:
        client, chance, times = Api(api.library, api.token), random.Random(seed), []
        for _ in range(SEARCHES_EACH):
            time.sleep(chance.uniform(0, PAUSE_SECONDS))
            times.append(seconds(partial(ask, client, "search", chance.choice(queries))))
        return times

    with ThreadPoolExecutor(USERS) as threads:
        return 1000 * float(np.quantile(list(threads.map(user, range(USERS))), 0.95))


def measure(bench: Bench) -> list[Table]:
    bench.stop_servers()
    family = bench.grown(bench.photos)
    api, library = family.owner, family.library
    queries = [query for kind in searches(bench, api).values() for query in kind]
    for route, body in [*MAIN.values(), *(("search", query) for query in queries)]:
        if "{" not in route:
            ask(api, route, body)
    idle = _p95_ms(api, queries)

    files = sorted(bench.camera_jpegs(600).iterdir())
    uploader = Api(library, api.token)
    with ThreadPoolExecutor(2) as threads:
        uploads = [threads.submit(uploader.upload, path) for path in files]
        wait_until(lambda: uploads[10].done())
        busy, (memory, mapped) = _p95_ms(api, queries), megabytes(library)
        assert not uploads[-1].done() or ask(api, "status").json()["waiting"], "the import ended"
        threads.shutdown(cancel_futures=True)
    api.wait_until_indexed()
    rows: list[tuple[str, float, str]] = [
        (f"p95 of {USERS} users' searches, idle, ms", idle, ""),
        ("The same during an upload, ms", busy, f"at most {3 * idle:.0f}"),
        ("Memory of all processes meanwhile (PSS), MB", memory, "at most 1,500"),
        ("Of that, word cells mapped from a file, MB", mapped, ""),
    ]
    return [Table(f"A busy server with {bench.photos:,} photos", ("", "Measured", "Target"), rows)]
