"""Where the body of a search names something that can go away. Bodies are JSON, as sent."""

from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from rest_framework import serializers

Body = dict[str, Any]

KINDS = ("photo", "picture", "icon", "event", "person", "album", "owner")
_ONE = {"event": "event", "album": "album", "owner": "owner", "picture": "picture"}
_SEVERAL = {"examples": "photo", "not_examples": "photo", "people": "person"}
_EVERYBODYS = ("mine", "family")


class Reference(NamedTuple):
    key: str
    """The key of the body under which it stands."""
    kind: str
    id: str


Replace = Callable[[Reference], str | None]


def references(body: Body) -> list[Reference]:
    found: dict[Reference, None] = {}
    rewritten(body, lambda reference: found.setdefault(reference) or reference.id)
    return list(found)


def rewritten(body: Body, replace: Replace) -> Body:
    """The body with each id replaced. None takes it out, with whatever is then left empty."""

    def new_id(key: str, kind: str, given: Any) -> str | None:
        if kind == "owner" and str(given).strip() in _EVERYBODYS:
            return str(given)
        return replace(Reference(key, kind, given if kind == "picture" else _usual_form(given)))

    def pointing(part: Body, name: str, key: str, kind: str) -> Body | None:
        if name not in part:
            return part
        replaced = new_id(key, kind, part[name])
        return part | {name: replaced} if replaced else None

    def new_value(key: str, value: Any) -> Any:
        if key in _ONE:
            return new_id(key, _ONE[key], value)
        if key in _SEVERAL:
            ids = (new_id(key, _SEVERAL[key], given) for given in value)
            return list(dict.fromkeys(filter(None, ids))) or None
        if key == "region":
            return pointing(value, "photo", key, "photo")
        if key == "layout":
            canvases = ([pointing(term, "icon", key, "icon") for term in terms] for terms in value)
            return list(filter(None, map(_canvas_left, canvases))) or None
        return value

    values = {key: new_value(key, value) for key, value in body.items() if value is not None}
    return {key: value for key, value in values.items() if value is not None}


def asks_for_something(terms: list[Body]) -> bool:
    return any(term.get("not") not in serializers.BooleanField.TRUE_VALUES for term in terms)


def _canvas_left(terms: list[Body | None]) -> list[Body]:
    """What is left of “a tent and no sky” would be true of half the library, so it goes too."""
    left = [term for term in terms if term]
    return left if len(left) == len(terms) or asks_for_something(left) else []


def _usual_form(given: str | int) -> str:
    """An id may have been sent in capitals, or without its hyphens."""
    return str(UUID(int=given) if isinstance(given, int) else UUID(given.strip()))
