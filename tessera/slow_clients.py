"""Around Django, so that a client that is slow to send or to read keeps nobody else waiting.

There are many more request threads than turns, and a thread that waits for its client holds
neither a turn nor one of PostgreSQL's connections.
"""

import sys
import threading
from collections.abc import Iterable, Iterator
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from albums.api.request_bodies import Body
from common.request_turns import return_connection, taking_turns

_READ_AS_IT_COMES = ("multipart/form-data", "application/offset+octet-stream")
# Granian cannot give up a download that nobody reads, so their number is bounded. A reply as small
# as a thumbnail fits in the connection's buffers, and holds no thread.
MOST_DOWNLOADS, SMALL_BYTES = 200, 2**18
_TOO_MANY = "The server is sending too many downloads. Try again in a moment."

_downloads = threading.Semaphore(MOST_DOWNLOADS)


class Application(WSGIHandler):
    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        body = _attach_body(environ)

        def start(status: str, headers: list[tuple[str, str]], _: Any = None) -> Any:
            closing = [("Connection", "close")] if body.cut_off else []
            return start_response(status, headers + closing)

        with taking_turns():
            return super().__call__(environ, start)

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        response: Any = super().get_response(request)
        is_small = int(response.get("Content-Length", SMALL_BYTES)) < SMALL_BYTES
        if is_small or not response.streaming:
            return response
        if not _downloads.acquire(blocking=False):
            response.close()
            return JsonResponse({"detail": _TOO_MANY}, status=503)
        response.streaming_content = _Download(response.streaming_content)
        return response


class _Download:
    def __init__(self, blocks: Iterable[bytes]) -> None:
        self._blocks = blocks

    def __iter__(self) -> Iterator[bytes]:
        for block in self._blocks:
            return_connection()
            yield block

    def close(self) -> None:
        _downloads.release()


def _attach_body(environ: dict[str, Any]) -> Body:
    """Django reads as many bytes as were announced, so a body in chunks is given a length."""
    length = _announced_length(environ)
    body = environ["wsgi.input"] = Body(environ["wsgi.input"], length)
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if environ.get("CONTENT_TYPE", "").lower().startswith(_READ_AS_IT_COMES):
        environ["CONTENT_LENGTH"] = str(sys.maxsize if length is None else length)
    elif length is None or 0 < length <= most:
        # A view may read its JSON inside a transaction, which must not wait for a client.
        at_hand = body.receive(most + 1)
        environ["CONTENT_LENGTH"] = str(length or at_hand + body.cut_off)
    return body


def _announced_length(environ: dict[str, Any]) -> int | None:
    if "HTTP_TRANSFER_ENCODING" in environ:
        return None
    if length := environ.get("CONTENT_LENGTH"):
        return int(length.partition(",")[0])
    # HTTP/2 has no header for chunks.
    return 0 if environ["SERVER_PROTOCOL"].startswith("HTTP/1") else None
