"""Copies of the database. A copy is always an SQLite file, whichever engine it came from."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from uuid import uuid4

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from albums.journal.models import Change, forget_old_changes

# Django fills these apps' tables by itself, and none of ours refers to them.
DJANGOS_OWN = {"auth", "contenttypes"}


@contextmanager
def opened(path: Path) -> Iterator[str]:
    """An alias under which Django reaches an SQLite file."""
    alias = uuid4().hex
    wanted = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[alias] = connections.configure_settings(wanted)[DEFAULT_DB_ALIAS]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def damage_in(path: Path) -> str:
    """What is wrong with a copy, or nothing. It reads the whole file and writes nothing."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as copy:
            copy.execute("SELECT 1 FROM django_migrations")
            return _verdict(copy.execute("PRAGMA integrity_check(1)").fetchone()[0])
    except sqlite3.DatabaseError as error:
        return str(error)


def library_damage() -> str:
    """What is wrong with the library's database, or nothing. It reads every row."""
    try:
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                return _verdict(cursor.execute("PRAGMA integrity_check(1)").fetchone()[0])
            # PostgreSQL checks each page as it reads it. The cast fetches long values too.
            for table in map(connection.ops.quote_name, connection.introspection.table_names()):
                cursor.execute(f"SELECT sum(length(whole::text)) FROM {table} AS whole")
    except DatabaseError as error:
        return str(error)
    return ""


def _verdict(report: str) -> str:
    return "" if report == "ok" else report.splitlines()[-1]


def needs_migration(alias: str) -> bool:
    executor = MigrationExecutor(connections[alias])
    if set(executor.loader.applied_migrations) - set(executor.loader.graph.nodes):
        raise CommandError(
            "This library was written by a newer Tessera, and is left as it is. Upgrade Tessera."
        )
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def apply_migrations(alias: str) -> None:
    call_command(migrate.Command(), database=alias, verbosity=0, skip_checks=True)


def write_copy(path: Path, leave_out: Collection[type[Model]] = ()) -> None:
    """The library's database at one moment, taken while others go on writing.

    The tables of `leave_out` are empty in the copy, and are not read.
    """
    if connection.vendor != "sqlite":
        with opened(path) as alias:
            apply_migrations(alias)
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                copy_tables(DEFAULT_DB_ALIAS, alias, leave_out)
    elif leave_out:
        _copy_sqlite_without(path, {model._meta.db_table for model in leave_out})
    else:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])


def _copy_sqlite_without(path: Path, left_out: set[str]) -> None:
    with connection.cursor() as live, closing(sqlite3.connect(path)) as copy:
        own = "sql IS NOT NULL AND name NOT LIKE 'sqlite%'"
        schema = live.execute(f"SELECT type, name, sql FROM sqlite_master WHERE {own}").fetchall()
        tables = {name: sql for kind, name, sql in schema if kind == "table"}
        copy.executescript(f"BEGIN; {';'.join(tables.values())}; COMMIT")
        live.execute("ATTACH %s AS copy", [str(path)])
        try:
            with connection.constraint_checks_disabled():
                # Not `atomic`, which would keep every other writer waiting.
                live.execute("BEGIN DEFERRED")
                try:
                    for name in [*tables.keys() - left_out, "sqlite_sequence"]:
                        live.execute(f'DELETE FROM copy."{name}"')
                        live.execute(f'INSERT INTO copy."{name}" SELECT * FROM main."{name}"')
                    connection.connection.commit()
                finally:
                    connection.connection.rollback()
        finally:
            live.execute("DETACH copy")
        others = (sql for kind, _, sql in schema if kind != "table")
        copy.executescript(f"BEGIN; {';'.join(others)}; COMMIT")


def copy_tables(source: str, target: str, leave_out: Collection[type[Model]] = ()) -> None:
    """Replace every row of one database by those of another, all or nothing."""
    everything = apps.get_models(include_auto_created=True)
    ours = (model for model in everything if model._meta.app_label not in DJANGOS_OWN)
    models = [model for model in ours if model not in (Change, *leave_out)]
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for model in models:
            _copy_table(model, source, target)
        for statement in connections[target].ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    forget_old_changes(target)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    # Plain SQL, because saving through the models would restamp their automatic dates.
    database, fields = connections[target], model._meta.concrete_fields
    table = database.ops.quote_name(model._meta.db_table)
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    rows = model._base_manager.using(source).values_list(*(f.attname for f in fields)).iterator()
    with database.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")
        while batch := list(islice(rows, 1000)):
            cursor.executemany(
                insert,
                [
                    [f.get_db_prep_save(v, database) for f, v in zip(fields, row, strict=True)]
                    for row in batch
                ],
            )
