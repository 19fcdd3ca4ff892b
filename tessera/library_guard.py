"""No request is told that it succeeded when the library could not keep what it sent."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from rest_framework.permissions import SAFE_METHODS

from albums import disk_reserve
from operations.library.damage import damage_note, library_identity
from tessera.headers import Handler

_ASK = f"Ask the administrator to stop Tessera and run `{settings.PROGRAM} recover`."
GONE = f"The library's database or drive has gone from the server, so nothing can be saved. {_ASK}"
DAMAGED = f"The library's database is damaged, so nothing can be saved. {_ASK}"


def guard_library(get_response: Handler) -> Handler:
    at_start = library_identity()

    def refusal(request: HttpRequest) -> HttpResponseBase | None:
        if library_identity() != at_start:
            problem = GONE
        elif _must_be_sound(request) and damage_note().exists():
            problem = DAMAGED
        else:
            return None
        health = {"database": False, "worker": False} if request.path == "/healthz" else {}
        return JsonResponse({"detail": problem, **health}, status=503)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith(("/api/", "/healthz")):
            return get_response(request)
        if refused := refusal(request):
            return refused
        disk_reserve.make_room()
        response = get_response(request)
        if request.method in SAFE_METHODS or response.streaming:
            return response
        return refusal(request) or response

    return middleware


def _must_be_sound(request: HttpRequest) -> bool:
    """What can still be read of a damaged database may be read."""
    return request.method not in SAFE_METHODS or request.path == "/healthz"
