from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from albums.workers import worker_is_running


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        return JsonResponse({"database": True, "worker": worker_is_running()})
    except DatabaseError:
        return JsonResponse({"database": False, "worker": False}, status=503)
