"""Saying which photos belong to an event."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db import transaction
from rest_framework.exceptions import ValidationError

from accounts.models import User
from albums.editing.history.aspect import Change
from albums.editing.history.log import record
from albums.editing.history.relations import ANSWER
from albums.editing.models import Edit
from albums.visibility import visible_photos
from common.batches import batches
from retrieval.events.tree import EventTree, locked_tree, save_event
from retrieval.models import Event, EventLabel

MAX_NAME = 100


@transaction.atomic
def label_photos(user: User, event: Event, photo_ids: Iterable[UUID], belongs: bool | None) -> None:
    """Record the user's answer for each photo; None takes it back."""
    for batch in batches(photo_ids):
        require_visible(user, batch)
        event.labels.filter(user=user, photo__in=batch).delete()
        if belongs is not None:
            labels = [
                EventLabel(event=event, user=user, photo_id=i, belongs=belongs) for i in batch
            ]
            EventLabel.objects.bulk_create(labels, ignore_conflicts=True)


def answer(
    user: User,
    event_id: UUID,
    confirm: Sequence[UUID] = (),
    reject: Sequence[UUID] = (),
    clear: Sequence[UUID] = (),
) -> Edit:
    """Answer for some photos, in one act that can be undone."""
    aspect = ANSWER.within(EventTree(user).get(event_id).id, user.id)
    require_visible(user, [*confirm, *reject, *clear])
    given = ((confirm, {"belongs": True}), (reject, {"belongs": False}), (clear, None))
    return record(user, (Change(aspect, id, "set", said) for ids, said in given for id in ids))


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
    for batch in batches(photo_ids):
        if visible_photos(user).filter(id__in=batch).count() < len(batch):
            raise ValidationError("One of those photos is no longer there.")
