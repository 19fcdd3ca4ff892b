"""The chores that come round by the clock. One scheduler is enough, and a second does no harm."""

import logging
import time
from datetime import timedelta
from typing import NoReturn

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from accounts.setup import needs_setup
from albums import storage
from albums.signals import hourly
from operations.backup.saving import back_up
from operations.library.snapshots import SnapshotChore
from operations.models import BackupRun

logger = logging.getLogger(__name__)


def back_up_if_due() -> None:
    since = timezone.now() - timedelta(hours=settings.BACKUP_HOURS)
    here = BackupRun.objects.filter(folder=str(settings.BACKUP_DIR), problem="")
    recent = here.filter(finished_at__range=(since, timezone.now()))
    if settings.BACKUP_DIR and not needs_setup() and not recent.exists():
        back_up(settings.BACKUP_DIR)


def tidy_up() -> None:
    storage.remove_abandoned_incoming()
    call_command("clearsessions")
    hourly.send_robust(None)


def run_schedule() -> NoReturn:
    snapshots = SnapshotChore()
    while True:
        for chore in (snapshots.keep_snapshot, back_up_if_due, tidy_up):
            try:
                chore()
            except CommandError as error:
                logger.error("%s It is tried again in an hour.", error)
            except Exception:
                logger.exception("%s failed, and is tried again in an hour", chore.__name__)
        connection.close()
        time.sleep(3600)
