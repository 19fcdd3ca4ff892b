"""A request's body, which may come in chunks, slowly, or never."""

import io
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from django.core.exceptions import BadRequest
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from common.request_turns import waiting

Check = Callable[[int], None]

# A client gets this long for each step, and less when very many are being waited for.
STEP_BYTES, STEP_SECONDS = 2**18, 120
CROWD, CROWDED_SECONDS = 200, 3

_awaited: set[SimpleQueue[bytes]] = set()


# Not an OSError, which Django's CSRF check would swallow, and then take the form for empty.
class CutOff(APIException, BadRequest):
    status_code = 408
    default_detail = "The upload was cut off. Check the connection and try again."


class Body(io.RawIOBase):
    def __init__(self, stream: Any, length: int | None) -> None:
        """`stream` is Granian's. `length` is None for a body that comes in chunks."""
        self._stream, self.length = stream, length
        self._at_hand = b""
        self._received = 0
        self._ended = self.cut_off = False
        self.checks: list[Check] = []

    def receive(self, size: int) -> int:
        """Waits until so many bytes are at hand or no more will come, and tells how many are."""
        pieces = [self._at_hand] if self._at_hand else []
        at_hand = len(self._at_hand)
        while at_hand < size and not self._ended:
            pieces.append(self._next_step())
            at_hand += len(pieces[-1])
        self._at_hand = b"".join(pieces)
        return at_hand

    def read(self, size: int = -1) -> bytes:
        """What arrived before the connection was cut off is handed out first."""
        if size < 0:
            return self.readall()
        if not self.receive(size) and self.cut_off:
            raise CutOff
        for check in self.checks:
            check(self._received)
        piece, self._at_hand = self._at_hand[:size], self._at_hand[size:]
        return piece

    def _next_step(self) -> bytes:
        if (piece := _read_in_time(self._stream)) is None:
            self._ended = self.cut_off = True
            return b""
        self._received += len(piece)
        self._ended = not piece or self._received == self.length
        self.cut_off = self._ended and self._received < (self.length or 0)
        return piece


def _read_in_time(stream: Any) -> bytes | None:
    """None if the client took too long.

    Granian's `read` has no time limit. This is the one that its own gevent runtime can cancel.
    """
    arrived: SimpleQueue[bytes] = SimpleQueue()
    if (cancel := stream._read_cb(STEP_BYTES, arrived.put)) is None:
        return arrived.get()
    with waiting():
        _awaited.add(arrived)
        try:
            for _ in range(0, STEP_SECONDS, CROWDED_SECONDS):
                with suppress(Empty):
                    return arrived.get(timeout=CROWDED_SECONDS)
                if len(_awaited) > CROWD:
                    break
        finally:
            _awaited.remove(arrived)
    cancel()
    return None


def check_length(request: Request, check: Check) -> None:
    """Call before the body is read. `check` refuses a number of bytes by raising."""
    if isinstance(body := request.META.get("wsgi.input"), Body) and body.length is None:
        body.checks.append(check)
    else:
        check(int(request.META.get("CONTENT_LENGTH") or 0))
