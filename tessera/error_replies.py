"""What every REST reply has in common: errors that are one sentence, with the field named."""

import errno
import logging
from collections.abc import Iterable, Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.core.exceptions import ValidationError as ModelValidationError
from django.db import OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import SAFE_METHODS
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from albums import disk_reserve
from albums.media.types import FileProblem
from operations.library.damage import is_damage, note_failed_query
from tessera.library_guard import DAMAGED

logger = logging.getLogger(__name__)
NOT_FOUND = "Not found."
DISK_FULL = "The server's disk is full. Free some space and try again."
READ_ONLY = (
    "The server may not write to its library, or read a file in it. "
    "Ask the administrator to check the disk and the folders' permissions."
)


class AnyAcceptNegotiation(DefaultContentNegotiation):
    """Media routes answer <img> and <video>, whose Accept headers never name JSON."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def _sentences(detail: Any, path: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, value in detail.items():
            step = (
                "" if key == "non_field_errors" else f"[{key}]" if type(key) is int else f".{key}"
            )
            yield from _sentences(value, path + step)
    elif isinstance(detail, list):
        for position, value in enumerate(detail):
            yield from _sentences(value, path if isinstance(value, str) else f"{path}[{position}]")
    else:
        sentence = f"{path.lstrip('.')}: {detail}" if path else str(detail)
        # A quoted key or value may hold a lone surrogate, which JSON in UTF-8 cannot carry.
        yield sentence.encode(errors="replace").decode()


def _trouble_with_storage(error: Exception) -> tuple[int, str] | None:
    code = error.errno if isinstance(error, OSError) else None
    failed_query = str(error) if isinstance(error, OperationalError) else ""
    if code in (errno.ENOSPC, errno.EDQUOT) or "full" in failed_query or "No space" in failed_query:
        if failed_query:
            disk_reserve.give_up_a_piece()
        return 507, DISK_FULL
    if is_damage(error):
        note_failed_query(error)
        return 503, DAMAGED
    if code in (errno.EROFS, errno.EACCES, errno.EPERM) or "readonly" in failed_query:
        logger.error("The library cannot be used: %s", error)
        return 503, READ_ONLY
    if failed_query:
        logger.error("The database failed: %s", error)
        return 503, "The database is not answering. Try again in a moment."
    return None


def explain_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Http404):
        # The same words for what is missing and for what is somebody else's.
        error = exceptions.NotFound(NOT_FOUND)
    elif isinstance(error, ModelValidationError):
        error = exceptions.ValidationError(error.messages)
    elif isinstance(error, FileProblem):
        # In a GET the request is sound, and the stored file is what cannot be had.
        is_read = context["request"].method in SAFE_METHODS
        return Response({"detail": str(error)}, 409 if is_read else 400)
    elif isinstance(error, RecursionError):
        error = exceptions.ParseError("The request is nested too deeply.")
    elif isinstance(error, RequestDataTooBig):
        return Response({"detail": "The request is too large."}, 413)
    elif isinstance(error, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        return Response({"detail": f"A request may hold at most {most} files."}, 413)
    elif trouble := _trouble_with_storage(error):
        return Response({"detail": trouble[1]}, trouble[0])
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.ValidationError):
        response.data = {"detail": " ".join(_sentences(error.detail))}
    return response


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"detail": NOT_FOUND}, status=404)


def unexpected_error(request: HttpRequest) -> JsonResponse:
    detail = "Something went wrong on the server. Its log says what."
    return JsonResponse({"detail": detail}, status=500)
