from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from albums.jobs.workers import worker_is_running
from operations.library.damage import is_damage, note_failed_query


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """503 without a database or a live worker. `?only=web` leaves the worker out of it."""
    try:
        database, worker = True, worker_is_running()
    except DatabaseError as error:
        if is_damage(error):
            note_failed_query(error)
        database = worker = False
    healthy = database if request.GET.get("only") == "web" else worker
    return JsonResponse({"database": database, "worker": worker}, status=200 if healthy else 503)
