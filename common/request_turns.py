"""Requests take turns to work, and one that waits lets another have its turn."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# Fewer than PostgreSQL's pool has connections.
WORKING_AT_ONCE = 32

_turns = threading.Semaphore(WORKING_AT_ONCE)
_this_thread = threading.local()


@contextmanager
def taking_turns() -> Iterator[None]:
    with _turns:
        _this_thread.has_turn = True
        try:
            yield
        finally:
            _this_thread.has_turn = False


def return_connection() -> None:
    """To PostgreSQL's pool. The next query takes another."""
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()


@contextmanager
def waiting() -> Iterator[None]:
    """Gives up the turn, except in a transaction, for which those with a turn may be waiting."""
    return_connection()
    if connection.in_atomic_block or not getattr(_this_thread, "has_turn", False):
        yield
        return
    _turns.release()
    try:
        yield
    finally:
        _turns.acquire()
