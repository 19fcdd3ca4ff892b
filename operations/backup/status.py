"""How well the library is backed up, as the administrator is told."""

from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from albums.models import MediaFile, Photo
from operations.backup.places import backup_command
from operations.models import BackupPlace, BackupRun, Identity

OVERDUE_BY_HAND = timedelta(days=30)
GRACE = timedelta(days=1)
REMINDERS = ("never", "restored", "overdue", "incomplete")


def backup_status() -> dict[str, Any]:
    good, latest = BackupRun.objects.filter(problem="").last(), BackupRun.objects.last()
    take_over = "" if good else _take_over_command()
    return {
        "last_good": good and good.finished_at,
        "problem": latest.problem if latest else "",
        "warning": good.warning if good else "",
        "every_hours": settings.BACKUP_HOURS if settings.BACKUP_DIR else None,
        "reminder": "restored" if take_over else _reminder(good),
        "take_over": take_over,
        "contents": good if good and good.folder else None,
        "in_place": MediaFile.objects.exclude(source_path="").count(),
    }


def _take_over_command() -> str:
    place = BackupPlace.objects.last()
    if place and Identity.objects.filter(restored=True).exists():
        return backup_command(Path(place.path), "take-over")
    return ""


def _reminder(good: BackupRun | None) -> str | None:
    if not Photo.objects.exists():
        return None
    if good is None:
        return "never"
    scheduled = timedelta(hours=settings.BACKUP_HOURS) + GRACE
    # A run that is dated in the future must not silence the reminder.
    age = abs(timezone.now() - good.finished_at)
    if age > (scheduled if settings.BACKUP_DIR else OVERDUE_BY_HAND):
        return "overdue"
    return "incomplete" if good.warning else None
