"""The triggers that write the journal, so that no code path can forget to.

SQLite rebuilds a table for most alterations, and its triggers neither survive nor allow that. Put
such a migration's operations between `RunPython(unwatch)` and `RunPython(watch)`. After adding a
table to `WATCHED`, run `watch` in a migration too.
"""

from collections.abc import Iterator
from typing import Any

from django.db.backends.base.schema import BaseDatabaseSchemaEditor

PHOTOS = "albums_photo"
ABOUT_A_PHOTO = (
    "albums_albumphoto",
    "albums_favourite",
    "albums_persontag",
    "importing_held",
    "indexing_semanticindex",
    "sharing_twin",
    "sharing_unapproved",
)
WATCHED = (PHOTOS, *ABOUT_A_PHOTO, "albums_album", "albums_person", "sharing_albummember")
_ROWS = {"INSERT": ["NEW"], "UPDATE": ["OLD", "NEW"], "DELETE": ["OLD"]}

# PostgreSQL's writers run side by side, so a lock must put ids in order of commit. Changes are
# noted at commit, and that queues this trigger behind every other check. The lock is thus the last
# thing that a transaction waits for, and cannot be part of a deadlock.
_NUMBER_AT_COMMIT = """
    PERFORM pg_advisory_xact_lock('journal_change'::regclass::oid::bigint);
    UPDATE journal_change SET id = DEFAULT WHERE id = NEW.id
"""


def watch(apps: Any, editor: BaseDatabaseSchemaEditor) -> None:
    unwatch(apps, editor)
    for name, table, event, action in _triggers(editor):
        if editor.connection.vendor == "sqlite":
            editor.execute(f"CREATE TRIGGER {name} AFTER {event} ON {table} BEGIN {action}; END")
            continue
        # A plan made while the journal was short would scan it for each row of a bulk change.
        editor.execute(
            f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off "
            f"AS $$ BEGIN {action}; RETURN NULL; END $$"
        )
        editor.execute(
            f"CREATE CONSTRAINT TRIGGER {name} AFTER {event} ON {table} "
            f"INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION {name}()"
        )


def unwatch(apps: Any, editor: BaseDatabaseSchemaEditor) -> None:
    sqlite = editor.connection.vendor == "sqlite"
    drop = "TRIGGER IF EXISTS {}" if sqlite else "FUNCTION IF EXISTS {} CASCADE"
    for name, *_ in _triggers(editor):
        editor.execute(f"DROP {drop.format(name)}")


def _triggers(editor: BaseDatabaseSchemaEditor) -> Iterator[tuple[str, str, str, str]]:
    for table in set(WATCHED).intersection(editor.connection.introspection.table_names()):
        for event, rows in _ROWS.items():
            hashes = " UNION ".join(_hash_of(table, row) for row in rows)
            note = (
                "INSERT INTO journal_change (source, sha256, mark) "
                f"SELECT '{table}', sha256, random() FROM ({hashes}) AS hashes"
            )
            yield f"journal_{table}_{event.lower()}", table, event, note
    if editor.connection.vendor == "postgresql":
        yield "journal_number", "journal_change", "INSERT", _NUMBER_AT_COMMIT


def _hash_of(table: str, row: str) -> str:
    if table in ABOUT_A_PHOTO:
        return f"SELECT sha256 FROM {PHOTOS} WHERE id = {row}.photo_id"
    return f"SELECT {row}.sha256 AS sha256" if table == PHOTOS else "SELECT '' AS sha256"
