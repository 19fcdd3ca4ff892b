"""Searches go before uploads, which would otherwise take turns with them at a process's GIL."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

# So that even an unbroken stream of searches only slows an upload.
LONGEST_WAIT_SECONDS = 0.2

_finished = threading.Condition()
_going_first = 0


@contextmanager
def going_first() -> Iterator[None]:
    global _going_first
    with _finished:
        _going_first += 1
    try:
        yield
    finally:
        with _finished:
            _going_first -= 1
            _finished.notify_all()


def give_way() -> None:
    """Call while holding no lock."""
    with _finished:
        _finished.wait_for(lambda: not _going_first, LONGEST_WAIT_SECONDS)
