"""Editing photos. An edit changes the database, never an original."""

from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Max, QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import User
from albums.editing.changes import Details
from albums.editing.history import details
from albums.editing.history.aspect import Aspect, Change
from albums.editing.history.log import record, record_from
from albums.editing.history.relations import FAVOURITE, MERGED_INTO
from albums.editing.history.verbs import VERBS, Pairs
from albums.editing.models import Edit
from albums.models import Person, Photo
from albums.photos.annotations import person_named
from albums.places.naming import name_place
from albums.visibility import own_photos, visible_photos
from common.text import fold

MOST_ROTATED = 100
MOST_NAMES = 500
_LAST_MICROSECOND = 999_999

Wish = tuple[Aspect, str, Any]
"""A change without its subject."""


def require_all(photos: QuerySet[Photo], ids: Collection[UUID]) -> QuerySet[Photo]:
    """The photos with these ids, of which none may be missing."""
    chosen = photos.filter(id__in=ids)
    if chosen.count() != len(set(ids)):
        raise Http404
    return chosen


def set_favourite(user: User, ids: Collection[UUID], favourite: bool) -> Edit:
    return edit_photos(user, ids, {"favourite": favourite})


def edit_photos(user: User, ids: Collection[UUID], change: Mapping[str, Any]) -> Edit:
    """Change all of the photos, or none. Only a favourite can be on someone else's."""
    if "replace_person" in change:
        return merge_tags(user, *(person_named(user.id, n) for n in change["replace_person"]))
    require_all(own_photos(user) if change.keys() - {"favourite"} else visible_photos(user), ids)
    ids = list(dict.fromkeys(ids))
    if change.keys() & {"rotate", "rotation"} and len(ids) > MOST_ROTATED:
        raise ValidationError(f"Rotate at most {MOST_ROTATED} photos in one request.")
    wishes = [*_plain_wishes(change), *_date_wishes(change)]
    wishes += _name_wishes(details.KEYWORDS, change, ids, _keywords)
    wishes += _name_wishes(details.PEOPLE, change, ids, partial(_people, user))
    changes = [Change(aspect.name, id, *wish) for aspect, *wish in wishes for id in ids]
    if "taken_local" in change:
        changes += _dated_in_order(user, ids, change["taken_local"])
    if "favourite" in change:
        mark: Any = {} if change["favourite"] else None
        changes += [Change(FAVOURITE.within(user.id), id, "set", mark) for id in ids]
    if "trashed" in change:
        changes += trashing(ids, change["trashed"])
    return record(user, changes)


def trashing(ids: Collection[UUID], trashed: bool) -> list[Change]:
    """A photo that is in the trash already keeps the day on which it went there."""
    verb, when = ("fill", timezone.now().isoformat()) if trashed else ("set", None)
    return [Change(details.TRASHED.name, id, verb, when) for id in ids]


def merge_tags(user: User, person: Person, into: Person) -> Edit:
    """Tag the user's photos of one person as another's instead, who may be a relative's."""
    kept = person_named(user.id, into.name)
    if kept == person:
        return record(user, [])
    pair = [str(person.id), str(kept.id)]
    ids = person.tags.values_list("photo", flat=True)
    changes = [Change(details.PEOPLE.name, id, "replace", pair) for id in ids]
    return record_from(user, {person.id: [*changes, MERGED_INTO.change(person.id, kept.id)]})


def set_details(user: User, photo: Photo, given: Details) -> Edit:
    """Give a photo details such as `details_of` returns."""
    faces = [[str(person_named(user.id, name).id), box] for name, box in given["people"]]
    wishes: list[Wish] = [
        *_plain_wishes(given),
        (details.DATE, "set", {name: given[name] for name in details.DATE.COLUMNS}),
        (details.KEYWORDS, "only", _keywords(given["keywords"])),
        (details.PEOPLE, "only", faces),
    ]
    edit = record(user, (Change(aspect.name, photo.id, *wish) for aspect, *wish in wishes))
    name_place(Photo.objects.get(id=photo.id))
    return edit


def _plain_wishes(change: Mapping[str, Any]) -> Iterator[Wish]:
    for aspect in (details.CAPTION, details.RATING, details.ROTATION, details.HIDDEN):
        if aspect.name in change:
            yield aspect, "set", change[aspect.name]
    if "rotate" in change:
        yield details.ROTATION, "turn", change["rotate"]
    if "lat" in change:
        place = None if change["lat"] is None else [change["lat"], change["lon"]]
        yield details.PLACE, "set", place


def _date_wishes(change: Mapping[str, Any]) -> Iterator[Wish]:
    """A place never moves the time, nor a time the offset."""
    if "offset_minutes" in change:
        yield details.DATE, "update", {"offset_minutes": change["offset_minutes"]}
    if change.get("shift_seconds") or "offset_minutes" in change:
        yield details.DATE, "shift", change.get("shift_seconds", 0)


def _dated_in_order(user: User, ids: list[UUID], local: datetime) -> Iterator[Change]:
    """Photos given one time keep their order, a microsecond apart, after any that have it."""
    second = (local.replace(microsecond=0), local.replace(microsecond=_LAST_MICROSECOND))
    others = own_photos(user).filter(timeline_at__range=second).exclude(id__in=ids)
    last = others.aggregate(last=Max("timeline_at"))["last"]
    ordered = Photo.objects.filter(id__in=ids).order_by("timeline_at", "id")
    for rank, id in enumerate(
        ordered.values_list("id", flat=True), last.microsecond + 1 if last else 0
    ):
        at = local.replace(microsecond=min(rank, _LAST_MICROSECOND))
        yield Change(details.DATE.name, id, "date", at.isoformat())


def _name_wishes(
    aspect: Aspect, change: Mapping[str, Any], ids: list[UUID], pairs: Callable[[list[str]], Pairs]
) -> list[Wish]:
    keys = {"only": aspect.name, "add": f"add_{aspect.name}", "remove": f"remove_{aspect.name}"}
    given: dict[str, Any] = {
        verb: pairs(change[key]) for verb, key in keys.items() if key in change
    }
    if "remove" in given:
        given["remove"] = list(dict(given["remove"]))
    for old in aspect.read([], ids).values() if "add" in given else ():
        if len(VERBS["add"](given.get("only", old), given["add"])) > max(MOST_NAMES, len(old)):
            raise ValidationError(f"A photo has at most {MOST_NAMES} {aspect.name}.")
    return [(aspect, verb, argument) for verb, argument in given.items()]


def _keywords(names: list[str]) -> Pairs:
    return [[fold(name), name] for name in names]


def _people(user: User, names: list[str]) -> Pairs:
    return [[str(person_named(user.id, name).id), None] for name in names]
