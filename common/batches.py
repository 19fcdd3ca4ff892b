"""Long lists of ids, in pieces that a query can hold."""

from collections.abc import Iterable
from typing import TypeVar

Id = TypeVar("Id")
IDS_PER_QUERY = 5000


def batches(ids: Iterable[Id]) -> list[list[Id]]:
    unique = list(dict.fromkeys(ids))
    return [unique[at : at + IDS_PER_QUERY] for at in range(0, len(unique), IDS_PER_QUERY)]
