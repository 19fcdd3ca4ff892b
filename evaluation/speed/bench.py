"""What the parts of the benchmark share: a scratch folder, camera files and large libraries."""

import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

import psutil

from evaluation import corpus
from evaluation.library import EMBEDDED, Api, Library, scratch_library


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
    _grown: dict[int, Api] = field(default_factory=dict)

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
        return folder

    def camera_jpegs(self, how_many: int) -> Path:
        return self.copies(sorted((self.shared / "photos" / "full-size").iterdir()), how_many)

    def grown(self, photos: int) -> Api:
        """A client of a running server whose library has that many photos."""
        if photos not in self._grown:
            library = self.library()
            api = library.add_user("owner")
            library.run("import_photos", *corpus.photo_paths(self.shared, "regions")[:12])
            grow = f"from evaluation.speed.rows import grow; grow({str(self.shared)!r}, {photos})"
            library.run("shell", "--command", grow, seconds=7200)
            self._grown[photos] = api
        api = self._grown[photos]
        if not api.library.server:
            api.library.start()
        return api

    def stop_servers(self) -> None:
        for api in self._grown.values():
            api.library.stop()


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


def megabytes(library: Library) -> tuple[float, float]:
    """The proportional set size of the server and all its children, and its part in the index's
    mapped word cells."""
    assert library.server
    server = psutil.Process(library.server.pid)
    maps = [m for p in [server, *server.children(recursive=True)] for m in p.memory_maps()]
    return sum(m.pss for m in maps) / 1e6, sum(m.pss for m in maps if "/incoming/" in m.path) / 1e6
