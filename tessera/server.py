"""The process that watches over the web processes and the worker. It never loads Django."""

import os
import resource
import sys
import threading
import time
from pathlib import Path
from typing import NoReturn

from common.child_processes import Child

# Started as they are needed. All but a few only wait for their clients: see `slow_clients`.
REQUEST_THREADS = 512
# Each of them may hold a socket, a file and SQLite's files.
OPEN_FILES = 10_240


def become_server(address: str, port: int, processes: int, with_worker: bool) -> NoReturn:
    """Replace this process by a fresh one, which sheds all that the command had to load."""
    arguments = map(str, (address, port, processes, int(with_worker)))
    # glibc, and Granian's jemalloc, would give each busy thread a heap of its own, and each heap
    # keeps what it once needed.
    os.environ.setdefault("MALLOC_ARENA_MAX", "2")
    os.environ.setdefault("_RJEM_MALLOC_CONF", "narenas:1,dirty_decay_ms:1000")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))
    os.chdir(Path(__file__).parents[1])
    os.execv(sys.executable, [sys.executable, "-m", __name__, *arguments])


def _keep_running(worker: Child) -> None:
    while True:
        worker.ensure_running()
        time.sleep(2)


def _serve(address: str, port: int, processes: int, with_worker: int) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    if with_worker:
        worker = Child("worker", "--schedule")
        threading.Thread(target=_keep_running, args=[worker], daemon=True).start()
    Granian(
        "tessera.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=REQUEST_THREADS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
    ).serve()


if __name__ == "__main__":
    _serve(sys.argv[1], *map(int, sys.argv[2:]))
