"""A backup on the disk:

secret-key
library-id                      the one library that may write here
checks.json                     how far re-reading has come, and the databases' hashes
originals.jsonl                 each file's owner and name, should every database be lost
originals/ab/cd/<sha256>        only ever added to, or mended
databases/<time>.sqlite3        appears last, when every file that it names is there
"""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone

from albums.storage import Incoming, sync
from common.library_folder import KEY_FILE
from indexing.models import NextIndex, SemanticIndex
from operations.backup.retention import worth_keeping
from operations.library import ledger
from operations.library.databases import damage_in
from operations.library.originals import is_intact, read_line, write_whole

_NAME = "%Y-%m-%d-%H%M%S-%f.sqlite3"


@dataclass
class Checks:
    """Losing this costs only time: the next run reads everything."""

    # When files were last read again, as a Unix time, and where `rereading` stopped.
    at: float = 0
    hand: int = 0
    # Originals that are damaged here and could not be mended, which every run tries again.
    damaged: list[str] = field(default_factory=list)
    database_hashes: dict[str, str] = field(default_factory=dict)
    # The name of the database that was written last. After a wrong clock, its date does not tell.
    newest: str = ""


class BackupFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.key_file, self.id_file = self.path / KEY_FILE, self.path / "library-id"
        self.partial = self.path / "databases" / "partial"
        self._checks_file = self.path / "checks.json"
        self.read_checks()

    def read_checks(self) -> None:
        self.checks = Checks()
        with suppress(ValueError, TypeError):
            self.checks = Checks(**json.loads(read_line(self._checks_file)))

    def save_checks(self) -> None:
        write_whole(self._checks_file, json.dumps(asdict(self.checks)))

    def exists(self) -> bool:
        return self.id_file.exists() or bool(self.databases())

    def databases(self) -> dict[datetime, Path]:
        """By the time of each, oldest first. The newest is last, whatever the clock said."""
        found = {}
        paths = self.partial.parent.glob("*.sqlite3")
        for path in sorted(paths, key=lambda path: (path.name == self.checks.newest, path)):
            with suppress(ValueError):
                found[datetime.strptime(path.name, _NAME).replace(tzinfo=UTC)] = path
        return found

    def is_sound(self, database: Path) -> bool:
        """SQLite's own check misses damage within a value, so it serves only without a hash."""
        sha256 = self.checks.database_hashes.get(database.name)
        return is_intact(database, sha256) if sha256 else not damage_in(database)

    def remove_partial(self) -> None:
        for leftover in self.partial.parent.glob("partial*"):
            leftover.unlink()

    def add_database(self) -> None:
        """Make `partial`, which must be sound, the newest database."""
        self.checks.newest = timezone.now().strftime(_NAME)
        self._keep_partial_as(self.partial.with_name(self.checks.newest))

    def copy_ledger(self) -> None:
        if ledger.path().exists():
            shutil.copyfile(ledger.path(), self.partial)
            sync(self.partial)
            self.partial.replace(self.path / ledger.path().name)

    def set_aside(self, database: Path) -> Path:
        """A damaged database must not take a sound one's place in the rotation."""
        return database.replace(database.with_suffix(".damaged"))

    def rotate(self) -> None:
        """Call only after adding a database, so that a sound one is always left."""
        databases = self.databases()
        newest = list(databases)[-1]
        # The clock is wrong now or was wrong for these, so neither set may push the other out.
        later = {time for time in databases if time > newest}
        worthy = worth_keeping(later) | worth_keeping(databases.keys() - later)
        kept = [path for time, path in databases.items() if time in worthy]
        for old in set(databases.values()) - set(kept):
            old.unlink()
        hashes = self.checks.database_hashes
        self.checks.database_hashes = {p.name: hashes[p.name] for p in kept if p.name in hashes}
        self.save_checks()
        for older in kept[:-1]:
            # This only saves room, and the next run tries again.
            with suppress(OSError, sqlite3.DatabaseError):
                self._drop_index(older)
            self.remove_partial()

    def _drop_index(self, database: Path) -> None:
        """The search index is nearly all of a database and can be made again, so one is enough."""
        tables = [model._meta.db_table for model in (SemanticIndex, NextIndex)]
        with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as source:
            indexed = any(source.execute(f"SELECT 1 FROM {t} LIMIT 1").fetchone() for t in tables)
        if not indexed or not self.is_sound(database):
            return
        shutil.copyfile(database, self.partial)
        with closing(sqlite3.connect(self.partial, isolation_level=None)) as copy:
            copy.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
            for table in tables:
                copy.execute(f"DELETE FROM {table}")
            copy.execute("VACUUM")
        # Were the old hash still there after a crash, the new file would pass for damaged.
        self.checks.database_hashes.pop(database.name, None)
        self.save_checks()
        self._keep_partial_as(database)

    def _keep_partial_as(self, database: Path) -> None:
        sync(self.partial)
        sha256 = Incoming.at(self.partial).sha256
        self.partial.replace(database)
        sync(database.parent)
        self.checks.database_hashes[database.name] = sha256
        self.save_checks()
