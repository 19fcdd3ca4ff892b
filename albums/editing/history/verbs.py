"""What a step makes of a value. Values and arguments are plain JSON, and are never altered.

A list holds `[key, payload]` pairs, such as a person's id and the box around their face.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError

Pairs = list[list[Any]]
Columns = dict[str, Any]

FIRST_YEAR, LAST_YEAR = 1800, 2200
# From least to most trusted; every other source of a date lies between the last two.
_DATE_TRUST = {"": 0, "modified": 1, "folder": 2, "filename": 3, "user": 5}


def as_pairs(items: dict[str, Any]) -> Pairs:
    return [[key, payload] for key, payload in items.items()]


def _add(old: Pairs, added: Pairs) -> Pairs:
    items = dict(old)
    for key, payload in added:
        items[key] = items.get(key) or payload
    return as_pairs(items)


def _only(old: Pairs, wanted: Pairs) -> Pairs:
    payloads = dict(old)
    return [[key, payload or payloads.get(key)] for key, payload in _add([], wanted)]


def _replace(old: Pairs, keys: list[str]) -> Pairs:
    return _add([], [[keys[1] if key == keys[0] else key, payload] for key, payload in old])


def _join(caption: str, more: str) -> str:
    return (
        caption if f"\n{more}\n" in f"\n{caption}\n" else "\n".join(filter(None, (caption, more)))
    )


def _date(old: Columns, text: str) -> Columns:
    """A fraction of a second orders the timeline, and is no part of the photo's time."""
    at = datetime.fromisoformat(text)
    if not FIRST_YEAR <= at.year <= LAST_YEAR:
        raise ValidationError(f"A photo's date lies between {FIRST_YEAR} and {LAST_YEAR}.")
    times = {"taken_local": at.replace(microsecond=0).isoformat(), "timeline_at": at.isoformat()}
    return old | times | {"date_source": "user"}


def _shift(old: Columns, seconds: int) -> Columns:
    if not old["taken_local"]:
        return old
    shifted = datetime.fromisoformat(old["taken_local"]) + timedelta(seconds=seconds)
    rank = datetime.fromisoformat(old["timeline_at"]).microsecond
    return _date(old, shifted.replace(microsecond=rank).isoformat())


def _more_trusted(*dates: Columns) -> Columns:
    return max(dates, key=lambda date: _DATE_TRUST.get(date["date_source"], 4))


def _firmer_entry(own: Columns | None, other: Columns) -> Columns:
    """Of two photos' places in one album."""
    if own is None:
        return other
    granted = own["granted_at"] or (None if own["declined"] else other["granted_at"])
    return own | {"granted_at": granted, "automatic": own["automatic"] and other["automatic"]}


def _move(row: Columns | None, move: Columns) -> Columns | None:
    return row | move["to"] if row and move["from"].items() <= row.items() else row


VERBS: dict[str, Callable[[Any, Any], Any]] = {
    "set": lambda _, new: new,
    "fill": lambda old, new: new if old is None else old,
    "update": lambda old, columns: old | columns,
    "raise": lambda old, least: max(old or 0, least),
    "turn": lambda old, degrees: (old + degrees) % 360,
    "join": _join,
    "add": _add,
    "remove": lambda old, keys: [pair for pair in old if pair[0] not in keys],
    "only": _only,
    "replace": _replace,
    "date": _date,
    "shift": _shift,
    "trust": _more_trusted,
    "enter": _firmer_entry,
    "move": _move,
}
