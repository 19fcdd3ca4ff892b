"""A table of arrays in parts, so that a change copies a few thousand rows and not all of them."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

Derived = TypeVar("Derived")
Table = dict[str, np.ndarray]
"""An array for each column, in no order of rows. "content" is equal for copies of one file."""

ROWS_IN_A_PART = 8000


class Part:
    """Never changes, so what is derived from it is kept with it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._derived: dict[Callable, Any] = {}

    def __len__(self) -> int:
        return len(self.table["content"])

    def derived(self, derive: Callable[[Table], Derived]) -> Derived:
        if derive not in self._derived:
            self._derived[derive] = derive(self.table)
        return self._derived[derive]

    def where(self, chosen: np.ndarray) -> "Part":
        return Part({name: column[chosen] for name, column in self.table.items()})


def column(parts: list[Part], name: str) -> np.ndarray:
    """There is always a part, if only an empty one."""
    return np.concatenate([part.table[name] for part in parts])


def joined(parts: list[Part]) -> Table:
    return {name: column(parts, name) for name in parts[0].table}


def replaced(parts: list[Part], contents: np.ndarray, fresh: list[Part]) -> list[Part]:
    """With `fresh` in place of these contents' rows. The same list if that changes nothing."""
    kept, stale = [], []
    for part in parts:
        if (outdated := np.isin(part.table["content"], contents)).any():
            stale.append(part.where(outdated))
            part = part.where(~outdated)
        kept.append(part)
    if _sorted_rows(stale) == _sorted_rows(fresh):
        return parts
    if len(kept[-1]) < ROWS_IN_A_PART:
        fresh = [Part(joined([kept.pop(), *fresh]))]
    return [*filter(len, kept), *fresh]


def _sorted_rows(parts: list[Part]) -> list[tuple]:
    columns = ([column.tolist() for column in part.table.values()] for part in parts)
    return sorted(row for values in columns for row in zip(*values, strict=True))
