"""The events that a user may use, and the changes that an owner can make to them."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from uuid import NAMESPACE_OID, UUID, uuid5

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from rest_framework.exceptions import PermissionDenied, ValidationError

from accounts.models import User
from albums.visibility import circle_of
from common.text import fold
from retrieval.events.taxonomy import BUILT_IN, CATEGORIES
from retrieval.models import Event, EventLabel

MAX_EVENTS = 500
MAX_DEPTH = 8
KEPT_AFTER_DELETION = timedelta(days=30)
NO_SUCH_EVENT = "There is no such event."
_POSITIONS = {key: position for position, key in enumerate(BUILT_IN)}


class EventTree:
    """The user's own events, and those that their family shares, each with all that is under it."""

    def __init__(self, user: User) -> None:
        self.user, self.circle = user, circle_of(user)
        stored = list(user.events.all())
        if not any(event.built_in for event in stored):
            _plant(user)
            stored = list(user.events.all())
        if relatives := self.circle.relatives:
            sharers = Event.objects.filter(shared=True, owner__in=relatives).values("owner")
            stored += Event.objects.filter(owner__in=sharers).select_related("owner")
        self._events = living_events(sorted(stored, key=_place))
        self._events = {
            event.id: event
            for event in self
            if event.owner_id == user.id or any(above.shared for above in self.path(event))
        }
        self._children: dict[UUID | None, list[Event]] = {}
        for event in self:
            self._children.setdefault(event.parent_id, []).append(event)

    def __iter__(self) -> Iterator[Event]:
        return iter(self._events.values())

    def find(self, event_id: UUID | None) -> Event | None:
        return self._events.get(event_id) if event_id else None

    def get(self, event_id: UUID) -> Event:
        if event := self.find(event_id):
            return event
        raise Http404

    def own(self, event_id: UUID) -> Event:
        event = self.get(event_id)
        if event.owner_id != self.user.id:
            raise PermissionDenied(f"Only {event.owner.username} can change this event.")
        return event

    def named(self, name: str) -> list[Event]:
        """The user's own come first."""
        wanted = fold(name)
        same = (event for event in self if fold(event.name) == wanted)
        return sorted(same, key=lambda event: event.owner_id != self.user.id)

    def children(self, event: Event) -> list[Event]:
        return self._children.get(event.id, [])

    def path(self, event: Event) -> list[Event]:
        """The event, then its parent, and so on up to the root."""
        parent = self.find(event.parent_id)
        return [event, *(self.path(parent) if parent else [])]

    def branch(self, event: Event) -> list[Event]:
        """The event and all that is under it."""
        return [event, *(below for child in self.children(event) for below in self.branch(child))]

    def is_category(self, event: Event) -> bool:
        return self.path(event)[-1].built_in.startswith(CATEGORIES)

    def lowest_level(self, event: Event) -> int:
        """How far down the event's branch reaches. The top level is 1."""
        return max(len(self.path(below)) for below in self.branch(event))


def living_events(stored: Iterable[Event]) -> dict[UUID, Event]:
    """Those that are not deleted, each with the nearest such event above it as its parent.

    Their rows keep a deleted parent, so that they return to it if it is restored.
    """
    events = {event.id: event for event in stored}
    for event in events.values():
        while event.parent_id in events and (parent := events[event.parent_id]).deleted_at:
            event.parent_id = parent.parent_id
    return {event.id: event for event in events.values() if not event.deleted_at}


def save_event(user: User, event_id: UUID | None, **changes: object) -> Event:
    """Change an event's `name`, `parent` or `shared`; without an id, make a new one."""
    with transaction.atomic():
        tree = locked_tree(user)
        event = tree.own(event_id) if event_id else Event(owner=user)
        if not event_id and user.events.filter(deleted_at=None).count() >= MAX_EVENTS:
            raise ValidationError(f"You have {MAX_EVENTS} events, which is the limit.")
        if isinstance(parent_id := changes.get("parent"), UUID):
            changes["parent"] = _new_parent(tree, event, parent_id)
        for field, value in changes.items():
            setattr(event, field, value)
        event.save(update_fields=list(changes) if event_id else None)
        return event


@transaction.atomic
def delete_event(user: User, event_id: UUID) -> None:
    """Its children move up a level. For a while it can be restored, with them and its labels."""
    event = locked_tree(user).own(event_id)
    Event.objects.filter(id=event.id).update(deleted_at=timezone.now())


@transaction.atomic
def restore_event(user: User, event_id: UUID) -> None:
    """What would now nest too deep stays where it is, and the event itself goes to the top."""
    locked_tree(user)
    if not user.events.filter(id=event_id).update(deleted_at=None):
        raise Http404
    tree = EventTree(user)
    event = tree.get(event_id)
    too_deep = [child.id for child in tree.children(event) if tree.lowest_level(child) > MAX_DEPTH]
    user.events.filter(id__in=too_deep).update(parent=event.parent_id)
    if len(tree.path(event)) > MAX_DEPTH:
        user.events.filter(id=event_id).update(parent=None)


def forget_deleted_events(**_: object) -> None:
    """A built-in event's row stays, as the mark that the user did not want it."""
    expired = Event.objects.filter(deleted_at__lt=timezone.now() - KEPT_AFTER_DELETION)
    EventLabel.objects.filter(event__in=expired).delete()
    while gone := expired.filter(id__in=Event.objects.values("parent")).first():
        Event.objects.filter(parent=gone).update(parent=gone.parent_id)
    expired.filter(built_in="").delete()


def locked_tree(user: User) -> EventTree:
    """One user's changes take turns, or two moves at once could close a circle."""
    User.objects.select_for_update(no_key=True).get(id=user.id)
    return EventTree(user)


def _new_parent(tree: EventTree, event: Event, parent_id: UUID) -> Event:
    parent = tree.find(parent_id)
    if parent is None or parent.owner_id != event.owner_id:
        raise ValidationError({"parent": ["You have no such event."]})
    if event in tree.path(parent):
        raise ValidationError({"parent": ["An event cannot be moved into itself."]})
    height = tree.lowest_level(event) - len(tree.path(event))
    if len(tree.path(parent)) + 1 + height > MAX_DEPTH:
        raise ValidationError({"parent": [f"Events nest at most {MAX_DEPTH} deep."]})
    return parent


def _place(event: Event) -> tuple[int, str, str]:
    return _POSITIONS.get(event.built_in, -1), fold(event.name), str(event.created_at)


def _plant(user: User) -> None:
    # The ids follow from the user, so two first requests at once plant the same rows.
    ids = {key: uuid5(NAMESPACE_OID, f"{user.id}/{key}") for key in BUILT_IN}
    events = [
        Event(
            id=ids[key],
            owner=user,
            name=built_in.name,
            built_in=key,
            parent_id=ids.get(key.rpartition("/")[0]),
        )
        for key, built_in in BUILT_IN.items()
    ]
    Event.objects.bulk_create(events, ignore_conflicts=True)
