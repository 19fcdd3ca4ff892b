"""A real Tessera in a scratch folder, driven through its commands and over HTTP."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import requests

from evaluation.services import free_port

Result = TypeVar("Result")
MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]
PASSWORD = "a long test password"
EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}


def wait_until(condition: Callable[[], Result], seconds: float = 180, pause: float = 0.1) -> Result:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
    return result


class Api(requests.Session):
    def __init__(self, library: "Library", token: str) -> None:
        super().__init__()
        self.library, self.token = library, token
        self.trust_env = False
        self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method: Any, url: Any, **options: Any) -> requests.Response:  # type: ignore[override]
        return super().request(method, f"{self.library.url}/api/v1/{url}", timeout=180, **options)

    def upload(self, path: Path) -> Any:
        reply = self.post("photos", files={"file": (path.name, path.read_bytes())})
        assert reply.ok, reply.text
        return reply.json()

    def wait_until_indexed(self) -> None:
        def is_done() -> bool:
            waiting = self.get("status").json()["waiting"]
            # Asking takes CPU from the indexing, so ask seldom while much is left.
            time.sleep(min(waiting / 100, 1))
            return waiting == 0

        wait_until(is_done, 600)


class Library:
    def __init__(self, folder: Path, **environment: str) -> None:
        self.folder = folder
        folder.mkdir(exist_ok=True)
        self.environment = {**os.environ, "TESSERA_DATA": str(folder / "data"), **environment}
        self.environment["XDG_STATE_HOME"] = str(folder / "state")
        self.environment["DJANGO_SETTINGS_MODULE"] = "tessera.settings"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.server: subprocess.Popen[bytes] | None = None

    def run(
        self, *arguments: object, input: str = "", check: bool = True, seconds: float = 900
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [*MANAGE, *map(str, arguments)],
            env=self.environment,
            input=input,
            capture_output=True,
            text=True,
            timeout=seconds,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def add_user(self, name: str) -> Api:
        """A user with the password PASSWORD. Returns a client that acts as them."""
        self.run("add_user", name, input=PASSWORD)
        return Api(self, self.run("create_token", name).stdout.split()[-1])

    @property
    def log(self) -> str:
        return (self.folder / "server.log").read_text()

    def spawn(self, *arguments: object) -> subprocess.Popen[bytes]:
        with (self.folder / "server.log").open("a") as log:
            command = [*MANAGE, *map(str, arguments)]
            return subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)

    def start(self, *arguments: object) -> Self:
        server = self.server = self.spawn("serve", "--port", self.port, *arguments)

        def answers() -> bool:
            assert server.poll() is None, self.log
            try:
                return requests.get(f"{self.url}/healthz?only=web", timeout=60).ok
            except requests.ConnectionError:
                return False

        wait_until(answers)
        return self

    def stop(self) -> None:
        if self.server:
            self.server.terminate()
            self.server.wait(60)
            self.server = None


@contextmanager
def scratch_library(folder: Path, **environment: str) -> Iterator[Library]:
    """Embedded or, where DATABASE_URL is set, on a new database of that server."""
    server_url, name = (os.environ | environment).get("DATABASE_URL"), f"test_{uuid4().hex}"

    def execute(statement: str) -> None:
        if server_url:
            with psycopg.connect(server_url, autocommit=True) as connection:
                connection.execute(statement)

    if server_url:
        environment["DATABASE_URL"] = urlsplit(server_url)._replace(path=name).geturl()
    execute(f"CREATE DATABASE {name}")
    library = Library(folder, **environment)
    try:
        yield library
    finally:
        library.stop()
        execute(f"DROP DATABASE {name} WITH (FORCE)")
