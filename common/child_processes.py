"""Commands run as child processes that never outlive their parent."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

_TIED = "TESSERA_TIED_TO_PARENT"

farewells: list[Callable[[], None]] = []
"""Called in a child just before it ends."""


class Child:
    """A Tessera command in its own process. It ends when the pipe to its stdin closes."""

    def __init__(self, *arguments: str) -> None:
        self._arguments = arguments
        self._process: subprocess.Popen[bytes] | None = None
        self.starts = 0

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def ensure_running(self) -> None:
        if self.running:
            return
        self.stop()
        self.starts += 1
        self._process = subprocess.Popen(
            [sys.executable, "-m", "tessera", *self._arguments],
            stdin=subprocess.PIPE,
            cwd=Path(__file__).parents[1],
            env={**os.environ, _TIED: "1"},
            # Ctrl-C goes to the parent alone, which then stops its children in order.
            process_group=0,
        )

    def stop(self) -> None:
        if self._process is not None:
            self._process.communicate()
            self._process = None


def end_with_parent() -> None:
    """In a child process, exit as soon as the parent lets go of it or dies, even by SIGKILL.

    All work is recorded in the database and is safe to repeat, so nothing needs finishing.
    """

    def after_pipe_closes() -> None:
        os.read(sys.stdin.fileno(), 1)
        try:
            for farewell in farewells:
                farewell()
        finally:
            os.killpg(0, signal.SIGKILL)

    if os.environ.pop(_TIED, None):
        threading.Thread(target=after_pipe_closes, daemon=True).start()
