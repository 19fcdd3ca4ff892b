"""Decoders run in child processes, so one that crashes or hangs fails its own file alone."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from pebble import ProcessExpired, ProcessPool

from albums.media.types import DecoderFailed

Result = TypeVar("Result")
DECODE_SECONDS = 120
_starting = threading.Lock()
_pools: dict[str, ProcessPool] = {}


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


def _new_pool(processes: int) -> ProcessPool:
    return ProcessPool(
        max_workers=processes,
        initializer=_begin,
        initargs=[settings.DECODER_NICENESS],
        context=multiprocessing.get_context("spawn"),
    )


def _working_pool(apart: str) -> ProcessPool:
    """Pebble gives a pool up for good when a decoder dies idle, as it may when memory is short."""
    if apart in _pools and not _pools[apart].active:
        threading.Thread(target=_pools.pop(apart).join, daemon=True).start()
    if apart not in _pools:
        _pools[apart] = _new_pool(1 if apart else settings.WORKER_THREADS)
    return _pools[apart]


def _attempt(decode: Callable[..., Result], arguments: tuple, seconds: float, apart: str) -> Result:
    with _starting:
        future = _working_pool(apart).schedule(decode, arguments, timeout=seconds)
    return future.result()


def run(
    decode: Callable[..., Result],
    *arguments: Any,
    seconds: float = DECODE_SECONDS,
    apart: str = "",
) -> Result:
    """`apart` names a process of its own, for work that must not hold up uploads and previews."""
    try:
        # A pool that breaks takes the files that waited in it along.
        with suppress(BrokenProcessPool):
            return _attempt(decode, arguments, seconds, apart)
        return _attempt(decode, arguments, seconds, apart)
    except TimeoutError as error:
        raise DecoderFailed("Reading the file took too long. Try again later.") from error
    except (ProcessExpired, BrokenProcessPool) as error:
        raise DecoderFailed("The decoder crashed, or ran out of memory, on this file.") from error
