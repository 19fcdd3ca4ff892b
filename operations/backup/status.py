"""How well the library is backed up, as the administrator is told."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from albums.models import MediaFile, Photo
from operations.models import BackupRun

OVERDUE_BY_HAND = timedelta(days=30)
GRACE = timedelta(days=1)
REMINDERS = ("never", "overdue", "incomplete")


def backup_status() -> dict[str, Any]:
    good, latest = BackupRun.objects.filter(problem="").last(), BackupRun.objects.last()
    return {
        "last_good": good and good.finished_at,
        "problem": latest.problem if latest else "",
        "warning": good.warning if good else "",
        "every_hours": settings.BACKUP_HOURS if settings.BACKUP_DIR else None,
        "reminder": _reminder(good),
        "contents": good if good and good.folder else None,
        "in_place": MediaFile.objects.exclude(source_path="").count(),
    }


def _reminder(good: BackupRun | None) -> str | None:
    if not Photo.objects.exists():
        return None
    if good is None:
        return "never"
    scheduled = timedelta(hours=settings.BACKUP_HOURS) + GRACE
    if timezone.now() - good.finished_at > (scheduled if settings.BACKUP_DIR else OVERDUE_BY_HAND):
        return "overdue"
    return "incomplete" if good.warning else None
