"""Background work on icons and discoveries."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from albums.jobs import SubjectJobKind
from albums.signals import hourly, sweeping
from indexing.models import SemanticIndex
from indexing.store import current_version
from indexing.vocabulary import LABELS
from retrieval.icons.models import Detector, DiscoveryRun, Example, Icon

# A search makes the planes of this many new photos by itself, so they are stored in batches.
LEFT_TO_SEARCHES = 100
KEPT_AFTER_DELETION = timedelta(days=30)


def newest_row() -> int:
    return SemanticIndex.objects.aggregate(newest=Max("id", default=0))["newest"]


def unfinished_icons() -> QuerySet[Icon]:
    finished = Detector.objects.filter(
        icon=OuterRef("pk"),
        revision=OuterRef("revision"),
        version=current_version(),
        ready=True,
        reached__gte=newest_row() - LEFT_TO_SEARCHES,
    )
    return Icon.objects.filter(~Exists(finished), deleted_at=None)


def _revise(icon: Icon) -> None:
    """One step at a time, so that other work gets its turn."""
    from retrieval.icons.revising import advance

    advance(icon)
    if unfinished_icons().filter(id=icon.id).exists():
        REVISE_ICON.request([icon.id])


def _discover(run: DiscoveryRun) -> None:
    from retrieval.icons.discovering import find_patterns

    find_patterns(run)


REVISE_ICON = SubjectJobKind(
    "icon",
    _revise,
    window=8,
    subjects=lambda: Icon.objects.filter(deleted_at=None),
    title=lambda icon: icon.name or f"Corrections of {LABELS.get(icon.corrects, icon.corrects)}",
)
DISCOVER = SubjectJobKind(
    "discovery",
    _discover,
    window=2,
    queue="slow",
    subjects=DiscoveryRun.objects.all,
    title=lambda run: ", ".join(group["name"] for group in run.groups if group["name"]),
)


@receiver(sweeping)
def request_unfinished(**_: Any) -> None:
    """New photos and a new index make work too, and so it is looked for at every sweep."""
    if Icon.objects.exists():
        REVISE_ICON.request_missing(unfinished_icons())
    if DiscoveryRun.objects.exists():
        DISCOVER.request_missing(DiscoveryRun.objects.exclude(version=current_version()))


def send_soon() -> None:
    transaction.on_commit(request_unfinished, robust=True)


def learn_again(icon_id: UUID) -> None:
    """An icon that failed gets another chance with its new boxes."""
    Icon.objects.filter(id=icon_id).update(revision=F("revision") + 1)
    REVISE_ICON.jobs().failed().filter(subject_id=icon_id).delete()


@receiver(post_delete, sender=Example)
def forget_example(instance: Example, **_: Any) -> None:
    learn_again(instance.icon_id)


@receiver(hourly)
def forget_deleted_icons(**_: Any) -> None:
    Icon.objects.filter(deleted_at__lt=timezone.now() - KEPT_AFTER_DELETION).delete()
