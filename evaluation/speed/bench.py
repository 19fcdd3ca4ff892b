"""What the parts of the benchmark share: a scratch folder, camera files and large libraries."""

import os
import statistics
import time
from ast import literal_eval
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

import psutil

from evaluation import corpus
from evaluation.library import EMBEDDED, Api, Library, scratch_library

SMALL = 1000
# The other photos' thumbnails are hard links to these, and a file can have only so many.
REAL_FILES = 24


@dataclass(frozen=True)
class Family:
    library: Library
    owner: Api
    relative: Api
    """Has no photos, and sees all the owner's."""


@dataclass
class Bench:
    shared: Path
    models: Path
    folder: Path
    cleanup: ExitStack
    photos: int
    """The size of the large library."""
    files: int
    """How many camera files an import takes."""
    pgvector: Path | None
    _numbers: count = field(default_factory=count)
    _grown: dict[int, Family] = field(default_factory=dict)

    def new_folder(self) -> Path:
        folder = self.folder / str(next(self._numbers))
        folder.mkdir()
        return folder

    def library(self, **environment: str) -> Library:
        settings = {**EMBEDDED, "TESSERA_FEATURES": "siglip2", **environment}
        return self.cleanup.enter_context(scratch_library(self.new_folder(), **settings))

    def copies(self, sources: list[Path], how_many: int) -> Path:
        """A folder of real files, made distinct by a few bytes after their end."""
        folder = self.new_folder()
        for number, source in enumerate(islice(cycle(sources), how_many)):
            tail = b"\0\0\0\x18free" + f"{folder.name}-{number}".encode().ljust(16)
            (folder / f"{number}{source.suffix}").write_bytes(source.read_bytes() + tail)
        os.sync()
        return folder

    def camera_jpegs(self, how_many: int) -> Path:
        return self.copies(sorted((self.shared / "photos" / "full-size").iterdir()), how_many)

    def grown(self, photos: int) -> Family:
        """Clients of a running server whose library has that many photos."""
        if photos not in self._grown:
            library = self.library()
            family = Family(library, library.add_user("owner"), library.add_user("relative"))
            real = corpus.photo_paths(self.shared, "regions")[:REAL_FILES]
            library.run("import_photos", "--user", "owner", *real)
            self.inside(library, "grow", str(self.shared), photos)
            os.sync()
            self._grown[photos] = family
        family = self._grown[photos]
        if not family.library.server:
            start_up_seconds(family)
        return family

    def inside(self, library: Library, function: str, *arguments: object) -> Any:
        """Call a function of `evaluation.speed.inside` in that library."""
        call = f"from evaluation.speed import inside; print(inside.{function}(*{arguments!r}))"
        return literal_eval(library.run("shell", "-v0", "--command", call, seconds=7200).stdout)

    def stop_servers(self) -> None:
        for family in self._grown.values():
            family.library.stop()


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_ms(work: Callable[[], object], times: int = 21) -> float:
    """After one run to warm up."""
    work()
    return 1000 * statistics.median(seconds(work) for _ in range(times))


def ask(api: Api, route: str, body: dict[str, Any] | None = None) -> Any:
    reply = api.get(route) if body is None else api.post(route, json=body)
    assert reply.ok, reply.text
    return reply


def start_up_seconds(family: Family) -> float:
    """From the command until a first search is answered."""
    family.library.stop()
    sky = {"layout": [[{"concept": "sky"}]]}
    took = seconds(lambda: ask(Api(family.library.start(), family.owner.token), "search", sky))
    # The server goes on warming up, which would slow whatever is timed next.
    time.sleep(2)
    return took


def megabytes(library: Library) -> tuple[float, float]:
    """The proportional set size of the server and all its children, and its part in the index's
    mapped word cells."""
    assert library.server
    server = psutil.Process(library.server.pid)
    maps = [m for p in [server, *server.children(recursive=True)] for m in p.memory_maps()]
    return sum(m.pss for m in maps) / 1e6, sum(m.pss for m in maps if "/incoming/" in m.path) / 1e6
