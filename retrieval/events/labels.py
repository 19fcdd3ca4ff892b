"""Saying which photos belong to an event."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from rest_framework.exceptions import ValidationError

from accounts.models import User
from albums.visibility import visible_photos
from retrieval.events.tree import locked_tree, save_event
from retrieval.models import Event, EventLabel

MAX_NAME = 100
_IDS_AT_ONCE = 5000


@transaction.atomic
def label_photos(user: User, event: Event, photo_ids: Iterable[UUID], belongs: bool | None) -> None:
    """Record the user's answer for each photo; None takes it back."""
    ids = list(dict.fromkeys(photo_ids))
    for start in range(0, len(ids), _IDS_AT_ONCE):
        batch = ids[start : start + _IDS_AT_ONCE]
        require_visible(user, batch)
        event.labels.filter(user=user, photo__in=batch).delete()
        if belongs is not None:
            labels = [
                EventLabel(event=event, user=user, photo_id=i, belongs=belongs) for i in batch
            ]
            EventLabel.objects.bulk_create(labels, ignore_conflicts=True)


@transaction.atomic
def label_photos_by_name(user: User, event_name: str, photo_ids: Iterable[UUID]) -> Event:
    """Add photos to the user's event of that name, which is made if there is none."""
    name = clean_name(event_name)
    own = (event for event in locked_tree(user).named(name) if event.owner_id == user.id)
    event = next(own, None) or save_event(user, None, name=name)
    label_photos(user, event, photo_ids, belongs=True)
    return event


def clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise ValidationError(f"An event's name has 1 to {MAX_NAME} characters.")
    return name


def require_visible(user: User, photo_ids: list[UUID]) -> None:
    seen = set(visible_photos(user).filter(id__in=photo_ids).values_list("id", flat=True))
    if not seen.issuperset(photo_ids):
        raise ValidationError("One of those photos is no longer there.")
