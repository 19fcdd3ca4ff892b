"""The result of a query over photos, kept in memory and as current as the database.

Each use reads the journal, and asks the query again about only the photos that have changed. The
query itself is the key, so it alone decides who sees what. Changes go by content, because one
relative's copy of a file can hide or reveal another's.
"""

import re
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice, repeat
from typing import Any, Generic, TypeVar

import numpy as np
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast
from numpy.typing import DTypeLike

from albums.journal.parts import ROWS_IN_A_PART, Part, replaced
from albums.journal.triggers import WATCHED
from albums.models import Photo
from common.recent import Recent

Summary = TypeVar("Summary")

# After more changes than this, everything is read anew.
MOST_CHANGES = 4000
_TABLE_IN_SQL = re.compile(r'(?:FROM|JOIN) "(\w+)"')


@dataclass(frozen=True)
class Column:
    source: Any
    """A field's name or an expression."""
    dtype: DTypeLike
    convert: Callable[[Any], Any] | None = None

    def array(self, values: tuple) -> np.ndarray:
        converted = map(self.convert, values) if self.convert else values
        return np.fromiter(converted, self.dtype, len(values))


# As text, because making a UUID of each would triple the time to read them.
ID = Column(Cast("id", CharField()), "S36")
_CONTENT = Column("sha256", np.int64, hash)


@dataclass
class _Copy:
    lock: threading.Lock = field(default_factory=threading.Lock)
    parts: list[Part] = field(default_factory=list)
    summary: Any = None
    last_change: tuple | None = None


class Mirror(Generic[Summary]):
    """Some columns of the latest `queries`. `summarise` runs only after they have changed."""

    def __init__(
        self, summarise: Callable[[list[Part]], Summary], queries: int = 32, **columns: Column
    ) -> None:
        self._summarise, self._columns = summarise, {"content": _CONTENT, **columns}
        self._copies: Recent[_Copy] = Recent(queries)

    def of(self, photos: QuerySet[Photo]) -> Summary:
        rows = photos.order_by().values_list(*(column.source for column in self._columns.values()))
        try:
            sql, parameters = rows.query.sql_with_params()
        except EmptyResultSet:
            return self._summarise(self._read(rows))
        tables = set(_TABLE_IN_SQL.findall(sql))
        # PostgreSQL journals a transaction's own changes only when it commits.
        unjournalled = connection.vendor == "postgresql" and connection.in_atomic_block
        if unjournalled or not tables.issubset(WATCHED):
            return self._summarise(self._read(rows))
        copy = self._copies.get((sql, parameters), _Copy)
        with copy.lock:
            # The journal comes first: a change between the two reads is then applied once more.
            last_change, changed = _changes_after(copy.last_change, tables)
            parts = copy.parts
            if not parts or changed is None:
                parts = self._read(rows)
            elif changed:
                fresh = self._read(rows.filter(sha256__in=changed))
                parts = replaced(parts, _CONTENT.array(tuple(changed)), fresh)
            if parts is not copy.parts:
                copy.summary = self._summarise(parts)
            copy.parts, copy.last_change = parts, last_change
            return copy.summary

    def _read(self, rows: QuerySet) -> list[Part]:
        parts: list[Part] = []
        found = rows.iterator(ROWS_IN_A_PART)
        while (batch := list(islice(found, ROWS_IN_A_PART))) or not parts:
            values = zip(*batch, strict=True) if batch else repeat(())
            arrays = map(Column.array, self._columns.values(), values)
            parts.append(Part(dict(zip(self._columns, arrays, strict=True))))
        return parts


def _changes_after(last: tuple | None, tables: set[str]) -> tuple[tuple | None, set[str] | None]:
    """The newest change, and the contents changed in `tables` since `last`: None if not known."""
    if last:
        since = _journal("WHERE id >= %s ORDER BY id LIMIT %s", last[0], MOST_CHANGES)
        if since[:1] == [last] and len(since) < MOST_CHANGES:
            changed = {sha256 for _, _, source, sha256 in since[1:] if source in tables}
            return since[-1], None if "" in changed else changed
    newest = next(iter(_journal("ORDER BY id DESC LIMIT 1")), None)
    return newest, None if newest or last else set()


def _journal(clauses: str, *parameters: int) -> list[tuple]:
    # A search reads this three times, and the ORM takes ten times as long as the database.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id, mark, source, sha256 FROM journal_change {clauses}", parameters)
        return cursor.fetchall()
