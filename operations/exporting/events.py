"""Events as they travel in an export. A key, and not its name, says which event is meant."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Q
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from accounts.models import User
from albums.models import Photo
from retrieval.events.labels import MAX_NAME, clean_name, label_photos
from retrieval.events.taxonomy import BUILT_IN
from retrieval.events.tree import living_events, locked_tree, save_event
from retrieval.models import Event

Described = dict[str, Any]


class _EventSerializer(serializers.Serializer):
    """Version 0.2 wrote the name alone."""

    key = serializers.UUIDField(default=None)
    built_in = serializers.CharField(allow_blank=True, default="")
    name = serializers.CharField(max_length=MAX_NAME)


class LabelSerializer(_EventSerializer):
    belongs = serializers.BooleanField()


class PlacedEventSerializer(_EventSerializer):
    parent = _EventSerializer(allow_null=True)


def _describe(event: Event) -> Described:
    return {"key": str(event.origin or event.id), "built_in": event.built_in, "name": event.name}


def labels_of(photo: Photo) -> list[Described]:
    labels = photo.event_labels.filter(user=photo.owner, event__deleted_at=None)
    return [
        _describe(label.event) | {"belongs": label.belongs}
        for label in labels.select_related("event").order_by("id")
    ]


def placed_events(owner: User) -> list[Described]:
    """Those that the owner has made, renamed or moved, each after those above it."""
    # Not through EventTree, whose first use writes to the library.
    events = living_events(owner.events.select_related("parent"))

    def path(event: Event) -> list[Event]:
        return [event, *(path(events[event.parent_id]) if event.parent_id in events else [])]

    paths = sorted(map(path, events.values()), key=lambda up: (len(up), up[0].created_at))
    return [
        _describe(event) | {"parent": _describe(above[0]) if above else None}
        for event, *above in paths
        if not (_has_first_name(event) and _has_first_place(event))
    ]


@transaction.atomic
def restore_label(photo: Photo, label: Described) -> None:
    """An answer that is there already is the newer one. Its event may be a relative's."""
    answered = Event.objects.filter(labels__photo=photo, labels__user=photo.owner, deleted_at=None)
    if not answered.filter(_meant_by(label)).exists():
        label_photos(photo.owner, _restore_event(photo.owner, label), [photo.id], label["belongs"])


@transaction.atomic
def restore_place(owner: User, described: Described) -> None:
    """A name or a place that the event was given in this library stays."""
    event = _restore_event(owner, described)
    if event.id == described["key"]:
        return
    if _has_first_name(event):
        save_event(owner, event.id, name=clean_name(described["name"]))
    if not _has_first_place(event):
        return
    parent = described["parent"] and _restore_event(owner, described["parent"])
    # Moving it under a shared event would share it.
    if parent and any(above.shared for above in locked_tree(owner).path(parent)):
        return
    # The tree here may be arranged so that it cannot go there.
    with suppress(ValidationError):
        save_event(owner, event.id, parent=parent and parent.id)


def _restore_event(owner: User, described: Described) -> Event:
    """The owner's event that is meant, or else a new one."""
    meant = owner.events.filter(_meant_by(described), deleted_at=None).order_by("created_at")
    if event := meant.first():
        return event
    locked_tree(owner)  # It plants the built-in events, and makes two imports take turns.
    name = clean_name(described["name"])
    return meant.first() or save_event(owner, None, name=name, origin=described["key"])


def _meant_by(described: Described) -> Q:
    if not (key := described["key"]):
        return Q(name=described["name"])
    same = Q(id=key) | Q(origin=key)
    return same | Q(built_in=described["built_in"]) if described["built_in"] else same


def _has_first_name(event: Event) -> bool:
    return event.built_in in BUILT_IN and event.name == BUILT_IN[event.built_in].name


def _has_first_place(event: Event) -> bool:
    """An event that a user makes begins at the top."""
    planted_under = event.built_in.rpartition("/")[0]
    if event.parent is None:
        return not planted_under
    return bool(planted_under) and event.parent.built_in == planted_under
