"""Making an event from examples, and answering its questions."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from accounts.models import User
from retrieval.events.labels import label_photos
from retrieval.events.tree import EventTree, save_event
from retrieval.models import Event
from retrieval.pictures import index_examples


def create_event(user: User, examples: Sequence[UUID] = (), **fields: object) -> Event:
    """On return it has learned from its examples, even from those uploaded a moment ago."""
    with transaction.atomic():
        event = save_event(user, None, **fields)
        label_photos(user, event, examples, belongs=True)
    index_examples(examples)
    return event


@transaction.atomic
def teach(
    user: User,
    event_id: UUID,
    confirm: Sequence[UUID] = (),
    reject: Sequence[UUID] = (),
    clear: Sequence[UUID] = (),
) -> None:
    event = EventTree(user).get(event_id)
    for photo_ids, belongs in ((confirm, True), (reject, False), (clear, None)):
        label_photos(user, event, photo_ids, belongs)
