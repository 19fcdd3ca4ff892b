"""Background work on icons and discoveries. The database knows what is left to do."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from celery import Task, shared_task
from django.db import close_old_connections, transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from albums.jobs import LOST_IN_BROKER, NotYet
from albums.signals import hourly, sweeping
from indexing.models import SemanticIndex
from indexing.store import current_version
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


@receiver(sweeping)
def send_unfinished(**_: Any) -> None:
    if Icon.objects.exists():
        _send(revise_icon, unfinished_icons())
    if DiscoveryRun.objects.exists():
        _send(run_discovery, DiscoveryRun.objects.exclude(version=current_version()))


def send_soon() -> None:
    transaction.on_commit(send_unfinished, robust=True)


def learn_again(icon_id: UUID) -> None:
    Icon.objects.filter(id=icon_id).update(revision=F("revision") + 1)


@receiver(post_delete, sender=Example)
def forget_example(instance: Example, **_: Any) -> None:
    learn_again(instance.icon_id)


@receiver(hourly)
def forget_deleted_icons(**_: Any) -> None:
    Icon.objects.filter(deleted_at__lt=timezone.now() - KEPT_AFTER_DELETION).delete()


@shared_task(name="tessera.revise_icon")
def revise_icon(icon_id: str) -> None:
    """One step at a time, so that other work gets its turn."""
    from retrieval.icons.revising import advance

    if _do(advance, Icon.objects.filter(id=icon_id)):
        _send(revise_icon, unfinished_icons().filter(id=icon_id))
    close_old_connections()


@shared_task(name="tessera.run_discovery")
def run_discovery(run_id: str) -> None:
    from retrieval.icons.discovering import find_patterns

    _do(find_patterns, DiscoveryRun.objects.filter(id=run_id))
    close_old_connections()


def _do(work: Callable[[Any], None], this: QuerySet) -> bool:
    """Work that must wait is sent again by the next sweep, and work that fails once it is lost."""
    done = False
    with suppress(NotYet):
        for subject in this:
            work(subject)
        done = True
    this.update(sent_at=None)
    return done


def _send(task: Task, subjects: QuerySet) -> None:
    now = timezone.now()
    unsent = Q(sent_at=None) | Q(sent_at__lt=now - LOST_IN_BROKER)
    for subject_id in list(subjects.filter(unsent).values_list("id", flat=True)):
        if subjects.model.objects.filter(unsent, id=subject_id).update(sent_at=now):
            task.apply_async([str(subject_id)], queue="quick")
