"""Whether any Celery worker is alive, by heartbeats in the database."""

from datetime import timedelta

from django.utils import timezone

from albums.models import Worker

HEARTBEAT_SECONDS = 2
SILENCE = timedelta(seconds=15)


def report_alive(name: str) -> None:
    now = timezone.now()
    if not Worker.objects.filter(name=name).update(seen_at=now):
        Worker.objects.filter(seen_at__lt=now - SILENCE).delete()
        Worker.objects.create(name=name, seen_at=now)


def report_stopped(name: str) -> None:
    Worker.objects.filter(name=name).delete()


def worker_is_running(host: str = "") -> bool:
    alive = Worker.objects.filter(seen_at__gte=timezone.now() - SILENCE)
    return (alive.filter(name__endswith=f"@{host}") if host else alive).exists()
