"""Throwaway PostgreSQL and Redis servers on loopback, for tests and benchmarks.

`python -m evaluation.services COMMAND...` runs a command with their addresses in its environment.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def postgres_programs() -> Path:
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return Path(debian[-1] if debian else shutil.which("initdb") or "initdb").parent


class Postgres:
    def __init__(self, folder: Path, programs: Path, options: str) -> None:
        self._options = options
        self._folder, self._programs, self._port = folder, programs, free_port()
        self.url = f"postgres://tessera@127.0.0.1:{self._port}/postgres"
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._call("initdb", "-U", "tessera", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8")

    def start(self) -> None:
        options = f"-p {self._port} -k '' -h 127.0.0.1 -N 300 {self._options}"
        self._call("pg_ctl", "start", "-w", "-l", str(self._folder / "log"), "-o", options)

    def kill(self) -> None:
        """With no checkpoint, so that the next start is a recovery from a crash."""
        self._call("pg_ctl", "stop", "-w", "-m", "immediate")

    def _call(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), "-D", str(self._folder), *arguments]
        subprocess.run(command, user=self._user, cwd="/", stdout=subprocess.DEVNULL, check=True)


class Redis:
    def __init__(self) -> None:
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}"

    def start(self) -> None:
        command = ["redis-server", "--port", str(self._port), "--bind", "127.0.0.1", "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


@contextmanager
def running_postgres(programs: Path | None = None, options: str = "") -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(Path(folder), programs or postgres_programs(), options)
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.kill()


@contextmanager
def running_redis() -> Iterator[Redis]:
    redis = Redis()
    redis.start()
    try:
        yield redis
    finally:
        redis.kill()


if __name__ == "__main__":
    with running_postgres() as database, running_redis() as broker:
        addresses = {"DATABASE_URL": database.url, "REDIS_URL": broker.url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | addresses).returncode)
