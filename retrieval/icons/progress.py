"""How far icons have come through the library, and sending one back to the start."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet

from albums.models import Job
from indexing.stored_rows import current_version, newest_row
from retrieval.icons.models import Detector, Example, Icon

# A search makes the planes of this many new photos by itself, so they are stored in batches.
LEFT_TO_SEARCHES = 100


def unfinished_icons() -> QuerySet[Icon]:
    finished = Detector.objects.filter(
        icon=OuterRef("pk"),
        revision=OuterRef("revision"),
        version=current_version(),
        ready=True,
        reached__gte=newest_row() - LEFT_TO_SEARCHES,
    )
    return Icon.objects.filter(~Exists(finished), deleted_at=None)


def learn_again(icon_id: UUID) -> None:
    """An icon that failed gets another chance with its new boxes."""
    Icon.objects.filter(id=icon_id).update(revision=F("revision") + 1)
    Job.objects.failed().filter(subject_id=icon_id).delete()


def forget_example(instance: Example, **_: Any) -> None:
    learn_again(instance.icon_id)
