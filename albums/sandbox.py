"""Decoders run in child processes, so one that crashes or hangs fails its own file alone."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from django.conf import settings
from pebble import ProcessExpired, ProcessPool

from albums.media.types import UnreadableMedia

Result = TypeVar("Result")
DECODE_SECONDS = 120
_starting = threading.Lock()


def exit_with_parent_process() -> None:
    """A multiprocessing child would otherwise live on after its parent is killed."""
    parent = multiprocessing.parent_process()

    def wait(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os.kill(os.getpid(), signal.SIGKILL)

    if parent is not None:
        threading.Thread(target=wait, args=[parent], daemon=True).start()


def _begin(niceness: int) -> None:
    os.nice(niceness)
    exit_with_parent_process()


@cache
def _pool() -> ProcessPool:
    return ProcessPool(
        max_workers=settings.WORKER_THREADS,
        initializer=_begin,
        initargs=[settings.DECODER_NICENESS],
        context=multiprocessing.get_context("spawn"),
    )


def _working_pool() -> ProcessPool:
    """Pebble gives a pool up for good when a decoder dies idle, as it may when memory is short."""
    if not (pool := _pool()).active:
        threading.Thread(target=pool.join, daemon=True).start()
        _pool.cache_clear()
    return _pool()


def _attempt(decode: Callable[..., Result], arguments: tuple, seconds: float) -> Result:
    with _starting:
        future = _working_pool().schedule(decode, arguments, timeout=seconds)
    return future.result()


def run(decode: Callable[..., Result], *arguments: Any, seconds: float = DECODE_SECONDS) -> Result:
    try:
        # A pool that breaks takes the files that waited in it along.
        with suppress(BrokenProcessPool):
            return _attempt(decode, arguments, seconds)
        return _attempt(decode, arguments, seconds)
    except TimeoutError as error:
        raise UnreadableMedia("Reading the file took too long; it may be damaged.") from error
    except (ProcessExpired, BrokenProcessPool) as error:
        raise UnreadableMedia("Reading the file crashed its decoder; it may be damaged.") from error
