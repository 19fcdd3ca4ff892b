"""Background work on icons."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from albums.jobs.job_queue import SubjectJobKind
from indexing.vocabulary import LABELS
from retrieval.icons.models import Icon
from retrieval.icons.progress import unfinished_icons

KEPT_AFTER_DELETION = timedelta(days=30)


def _revise(icon: Icon) -> None:
    """One step at a time, so that other work gets its turn."""
    # The learning code is too heavy to import at start-up.
    from retrieval.icons.revising import advance

    advance(icon)
    if unfinished_icons().filter(id=icon.id).exists():
        REVISE_ICON.request([icon.id])


REVISE_ICON = SubjectJobKind(
    "icon",
    _revise,
    window=8,
    subjects=lambda: Icon.objects.filter(deleted_at=None),
    title=lambda icon: icon.name or f"Corrections of {LABELS.get(icon.corrects, icon.corrects)}",
)


def request_unfinished_icons(**_: Any) -> None:
    """New photos and a new index make work too, and so it is looked for at every sweep."""
    if Icon.objects.exists():
        REVISE_ICON.request_missing(unfinished_icons())


def send_soon() -> None:
    transaction.on_commit(request_unfinished_icons, robust=True)


def forget_deleted_icons(**_: Any) -> None:
    Icon.objects.filter(deleted_at__lt=timezone.now() - KEPT_AFTER_DELETION).delete()
