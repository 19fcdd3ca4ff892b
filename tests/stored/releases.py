"""Each zip holds a library of made-up pictures as a release wrote it, its backup, and what the API
answered then. They are never made again: a change that breaks one needs a migration."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from evaluation.library import EMBEDDED, scratch_library

RELEASES = sorted(path.stem for path in Path(__file__).parent.glob("*.zip"))
WAYS = ["opened", "restored"]
PATHS_IN_PLACE = [("albums_mediafile", "source_path"), ("importing_source", "path")]


@contextmanager
def stored_library(release, way, folder):
    """The library, with what was recorded about it as `expected`."""
    shutil.unpack_archive(Path(__file__).with_name(f"{release}.zip"), folder)
    # Files were imported in place from /photos, which is now inside the folder.
    for path in folder.glob("**/*.sqlite3"):
        with closing(sqlite3.connect(path)) as database, database:
            for table, column in PATHS_IN_PLACE:
                moved = f"UPDATE {table} SET {column} = ? || {column} WHERE {column} LIKE '/%'"
                database.execute(moved, [str(folder)])
    place = (
        scratch_library(folder, **EMBEDDED) if way == "opened" else scratch_library(folder / "new")
    )
    with place as library:
        if way == "restored":
            library.run("restore", folder / "backup")
        library.expected = json.loads((folder / "expected.json").read_text())
        yield library
