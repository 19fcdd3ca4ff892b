"""Opening a library of another version."""

import sqlite3
from contextlib import closing

from evaluation.library import EMBEDDED, scratch_library


def test_a_copy_is_kept_before_a_migration_and_a_newer_library_is_refused(tmp_path):
    with scratch_library(tmp_path, **EMBEDDED) as library:
        library.run("add_user", "owner", "--no-password")
        library.run("migrate", "tessera", "zero")
        library.run("verify")
        (copy,) = tmp_path.glob("data/before-upgrade/*")
        with closing(sqlite3.connect(copy)) as database:
            assert database.execute("SELECT username FROM accounts_user").fetchall() == [("owner",)]
        with closing(sqlite3.connect(tmp_path / "data" / "library.sqlite3")) as database, database:
            database.execute("INSERT INTO django_migrations VALUES (999, 'albums', '9999_x', '')")
        assert "newer Tessera" in library.run("verify", check=False).stderr
