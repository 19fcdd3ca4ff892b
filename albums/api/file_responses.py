"""Sending a stored file to a browser, whole or in part."""

import re
from collections.abc import Iterator
from pathlib import Path

from django.http import HttpResponseBase, JsonResponse, StreamingHttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header, http_date
from rest_framework.request import Request

_BLOCK_BYTES = 2**18
_ONE_RANGE = re.compile(r"bytes=([0-9]{0,40})-([0-9]{0,40})", re.IGNORECASE)


def send_file(request: Request, path: Path, mime: str, download_as: str = "") -> HttpResponseBase:
    """With ranges and conditional requests. The type is ours, never what an uploader claimed."""
    stat = path.stat()
    size, modified = stat.st_size, int(stat.st_mtime)
    version = {"ETag": f'"{stat.st_mtime_ns:x}-{size:x}"', "Last-Modified": http_date(modified)}
    part = _part_asked_for(request, size, list(version.values()))

    response: HttpResponseBase
    if unchanged := get_conditional_response(request._request, version["ETag"], modified):
        response = unchanged
    elif part is None:
        response = _file_response(path, range(size), 200, mime, download_as)
    elif part:
        response = _file_response(path, part, 206, mime, download_as)
        response["Content-Range"] = f"bytes {part[0]}-{part[-1]}/{size}"
    else:
        response = JsonResponse({"detail": "The range begins past the file's end."}, status=416)
        response["Content-Range"] = f"bytes */{size}"
    # no-cache: the browser keeps its copy, but asks each time whether it may still show it.
    headers = {"Cache-Control": "private, no-cache", "Accept-Ranges": "bytes", **version}
    for name, value in headers.items():
        response[name] = value
    return response


def _part_asked_for(request: Request, size: int, validators: list[str]) -> range | None:
    """None for the whole file, which also answers several ranges, or one of another version."""
    asked = _ONE_RANGE.fullmatch(request.headers.get("Range", ""))
    if not asked or request.headers.get("If-Range") not in (None, *validators):
        return None
    first, last = asked.groups()
    if not first:
        return range(max(size - int(last), 0), size) if last else None
    if not last:
        return range(int(first), size)
    return range(int(first), min(int(last) + 1, size)) if int(first) <= int(last) else None


class _Blocks:
    """Opened at once, so that a failure comes before the headers. Django closes it."""

    def __init__(self, path: Path, part: range) -> None:
        self._file, self._part = path.open("rb"), part
        self.close = self._file.close

    def __iter__(self) -> Iterator[bytes]:
        self._file.seek(self._part.start)
        for start in self._part[::_BLOCK_BYTES]:
            yield self._file.read(min(_BLOCK_BYTES, self._part.stop - start))


def _file_response(path: Path, part: range, status: int, mime: str, name: str) -> HttpResponseBase:
    response = StreamingHttpResponse(_Blocks(path, part), mime, status)
    response["Content-Length"] = len(part)
    if name:
        response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
