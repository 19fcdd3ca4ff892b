"""Making an event from examples."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from accounts.models import User
from retrieval.events.labels import label_photos
from retrieval.events.tree import save_event
from retrieval.memory.example_pictures import index_examples
from retrieval.models import Event


def create_event(user: User, examples: Sequence[UUID] = (), **fields: object) -> Event:
    """On return it has learned from its examples, even from those uploaded a moment ago."""
    with transaction.atomic():
        event = save_event(user, None, **fields)
        label_photos(user, event, examples, belongs=True)
    index_examples(examples)
    return event
