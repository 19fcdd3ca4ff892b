"""Importing files and folders that lie on the server."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import close_old_connections

from accounts.models import User
from albums import storage
from albums.importing.ingest import add_photo, check_size
from albums.media.names import is_junk
from albums.media.types import UnreadableMedia


@dataclass(frozen=True)
class Outcome:
    path: Path
    state: str
    reason: str = ""


def find_files(paths: list[Path]) -> list[Path]:
    files = [path for path in paths if not path.is_dir()]
    for folder in filter(Path.is_dir, paths):
        inside = (path for path in sorted(folder.rglob("*")) if path.is_file())
        files += [path for path in inside if not is_junk(path.relative_to(folder))]
    return files


def import_files(owner: User, files: list[Path]) -> Iterator[Outcome]:
    with ThreadPoolExecutor(settings.WORKER_THREADS) as threads:
        yield from threads.map(partial(_import_file, owner), files)


def _import_file(owner: User, path: Path) -> Outcome:
    try:
        status = path.stat()
        check_size(status.st_size)
        with path.open("rb") as file, storage.receive(file) as incoming:
            _, new = add_photo(owner, incoming, path.name, datetime.fromtimestamp(status.st_mtime))
    except UnreadableMedia as error:
        return Outcome(path, "failed", str(error))
    except OSError as error:
        return Outcome(path, "failed", f"{error.strerror}.")
    finally:
        close_old_connections()
    return Outcome(path, "added" if new else "already there")
