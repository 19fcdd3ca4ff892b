"""Nothing acknowledged is lost, whatever is killed. FAULT_KILLS=100 makes it a long run."""

import itertools
import os
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest
import requests

from evaluation.library import Api, Library, wait_until
from evaluation.services import running_postgres, running_redis
from tests.pictures import picture

KILLS = int(os.environ.get("FAULT_KILLS", "6"))
EVERYTHING = {"layout": [[{"concept": "sky"}]], "min_score": 0, "limit": 1000}
SERVER_COMMANDS = [
    ["serve", "--no-worker", "--processes", "2"],
    ["worker"],
    ["worker"],
    ["scheduler"],
]


class Installation:
    """Tessera's commands under a supervisor that restarts them, as Docker or systemd would."""

    def __init__(self, library, commands, services):
        self.library, self.services = library, services
        self.commands = [c + ["--port", library.port] * (c[0] == "serve") for c in commands]
        self.processes = [library.spawn(*command) for command in self.commands]

    def restart_the_dead(self):
        for position, process in enumerate(self.processes):
            if process.poll() is not None:
                self.processes[position] = self.library.spawn(*self.commands[position])

    def tree(self):
        found = []
        for process in self.processes:
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(process.pid)
                found += [parent, *parent.children(recursive=True)]
        return found

    def kill_something(self, chance):
        victim = chance.choice(self.tree() + self.services)
        with suppress(psutil.NoSuchProcess):
            victim.kill()
        if victim in self.services:
            victim.start()

    def stop(self):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            process.wait(60)


@pytest.fixture
def installation(tmp_path):
    with ExitStack() as stack:
        commands, services, addresses = [["serve"]], [], {}
        if os.environ.get("DATABASE_URL"):
            commands = SERVER_COMMANDS
            services = [stack.enter_context(run()) for run in (running_postgres, running_redis)]
            addresses = {"DATABASE_URL": services[0].url, "REDIS_URL": services[1].url}
        library = Library(tmp_path, **addresses)
        library.tokens = [library.add_user(name).token for name in ("first", "second")]
        installed = Installation(library, commands, services)
        stack.callback(installed.stop)
        yield installed


class Relative:
    """Uploads, deletes for good and searches, and remembers what the server acknowledged."""

    def __init__(self, api, seed):
        self.api, self.chance = api, random.Random(seed)
        self.kept, self.deleted = {}, set()

    def keep_busy(self, stop):
        # Both relatives upload the same files, so that deletions race with others' uploads.
        for seed in itertools.takewhile(lambda _: not stop.is_set(), range(100 * KILLS + 1000)):
            with suppress(requests.RequestException):
                self.upload(self.chance.choice([seed, seed, self.chance.randrange(seed + 1)]))
                if self.kept and self.chance.random() < 0.3:
                    self.delete(self.chance.choice(list(self.kept)))
                self.api.post("search", json=EVERYTHING | {"limit": 20})
            time.sleep(0.15)

    def upload(self, seed):
        reply = self.api.post("photos", files={"file": (f"{seed}.jpg", picture(seed))})
        if reply.ok:
            assert self.kept.setdefault(seed, reply.json()["id"]) == reply.json()["id"]

    def delete(self, seed):
        photo_id = self.kept.pop(seed)
        if self.api.delete(f"photos/{photo_id}").ok and self.api.delete("trash").ok:
            self.deleted.add(photo_id)

    def check(self):
        self.api.wait_until_indexed()
        found, cursor = [], None
        while cursor or not found:
            page = self.api.post("search", json=EVERYTHING | {"cursor": cursor}).json()
            found, cursor = found + page["results"], page["next"]
            assert found
        assert len({tile["filename"] for tile in found}) == len(found)
        ids = {tile["id"] for tile in found}
        assert set(self.kept.values()) <= ids
        assert not self.deleted & ids
        assert self.api.get("status").json()["photos"] == len(found)
        for seed, photo_id in self.kept.items():
            assert self.api.get(f"photos/{photo_id}/original").content == picture(seed)


def is_healthy(library):
    with suppress(requests.RequestException):
        return requests.get(f"{library.url}/healthz", timeout=60).ok


def test_random_kills_lose_and_double_nothing(installation):
    library, chance, stop = installation.library, random.Random(1), threading.Event()
    relatives = [Relative(Api(library, token), seed) for seed, token in enumerate(library.tokens)]

    def recovered():
        installation.restart_the_dead()
        return is_healthy(library)

    with ThreadPoolExecutor() as threads:
        busy = [threads.submit(relative.keep_busy, stop) for relative in relatives]
        try:
            for _ in range(KILLS):
                wait_until(recovered)
                time.sleep(chance.uniform(0.5, 2))
                installation.kill_something(chance)
            time.sleep(2)
            wait_until(recovered)
        finally:
            stop.set()
        for work in busy:
            work.result()
    for relative in relatives:
        relative.check()
    print(f"{KILLS} kills; kept, deleted: {[(len(r.kept), len(r.deleted)) for r in relatives]}")
    assert "All is well" in library.run("verify", "--repair").stdout


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_server(library, interruption):
    api = library.add_user("owner")
    library.start()
    assert api.post("photos", files={"file": ("a.jpg", picture())}).ok
    wait_until(lambda: is_healthy(library))
    children = psutil.Process(library.server.pid).children(recursive=True)
    library.server.send_signal(interruption)
    library.server.wait(60)

    def is_gone(child):
        with suppress(psutil.NoSuchProcess):
            return child.status() == psutil.STATUS_ZOMBIE
        return True

    assert children
    wait_until(lambda: all(map(is_gone, children)), 30)
    assert "Traceback" not in library.log


def test_the_health_check_notices_that_no_worker_runs(library):
    library.start("--no-worker")
    reply = requests.get(f"{library.url}/healthz")
    assert (reply.status_code, reply.json()) == (503, {"database": True, "worker": False})
