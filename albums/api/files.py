"""Sending a stored file to a browser."""

from pathlib import Path

from django.http import HttpResponseBase
from django.utils.http import content_disposition_header
from rest_framework.request import Request
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


def send_file(request: Request, path: Path, mime: str, download_as: str = "") -> HttpResponseBase:
    """With ranges and conditional requests. The type is ours, never what an uploader claimed."""
    # no-cache: the browser keeps its copy, but asks each time whether it may still show it.
    headers = [("Content-Type", mime), ("Cache-Control", "private, no-cache")]
    if download_as:
        headers.append(("Content-Disposition", str(content_disposition_header(True, download_as))))
    response = WhiteNoiseMiddleware.serve(StaticFile(str(path), headers), request._request)
    response.block_size = 2**18
    return response
