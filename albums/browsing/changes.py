"""What a requested change makes of one photo's details.

Details are plain JSON values, so that the ones replaced can be stored for undoing.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError

from accounts.text import fold
from albums.models import Photo

Details = dict[str, Any]
FIRST_YEAR, LAST_YEAR = 1800, 2200
MOST_NAMES = 500
TIMES = ("taken_local", "timeline_at")
_SET_AS_GIVEN = ("caption", "rating", "lat", "lon", "offset_minutes", "rotation")


def turn_box(box: list[float] | None, degrees: int) -> list[float] | None:
    """A box in fractions, after its photo is turned clockwise by a multiple of 90 degrees."""
    if box is None:
        return None
    left, top, right, bottom = box
    for _ in range(degrees % 360 // 90):
        left, top, right, bottom = 1 - bottom, left, 1 - top, right
    return [round(edge, 6) for edge in (left, top, right, bottom)]


def details_of(photo: Photo) -> Details:
    """Face boxes are those of the unrotated photo, and so stay true through any rotation."""
    details = {name: getattr(photo, name) for name in (*_SET_AS_GIVEN, "date_source")}
    details |= {name: (at := getattr(photo, name)) and at.isoformat() for name in TIMES}
    details["keywords"] = [keyword.name for keyword in photo.keywords.all()]
    details["people"] = [
        [tag.person.name, turn_box(tag.box, -photo.rotation)] for tag in photo.person_tags.all()
    ]
    return details


def changed(photo: Photo, change: Mapping[str, Any]) -> Details:
    """The details that the change sets. A place never moves the time, nor a time the offset."""
    new = {name: change[name] for name in _SET_AS_GIVEN if name in change}
    if "rotate" in change:
        new["rotation"] = (photo.rotation + change["rotate"]) % 360
    if "taken_local" in change:
        new |= _dated(change["taken_local"])
    elif change.get("shift_seconds") and photo.taken_local:
        new |= _dated(photo.taken_local + timedelta(seconds=change["shift_seconds"]))
    elif "offset_minutes" in change and photo.taken_local:
        new |= _dated(photo.taken_local)
    old = details_of(photo)
    if change.keys() & {"keywords", "add_keywords", "remove_keywords"}:
        new["keywords"] = _names(old["keywords"], change, "keywords")
    if change.keys() & {"people", "add_people", "remove_people", "replace_person"}:
        new["people"] = _people(old["people"], change)
    return new


def _dated(local: datetime) -> Details:
    if not FIRST_YEAR <= local.year <= LAST_YEAR:
        raise ValidationError(f"A photo's date lies between {FIRST_YEAR} and {LAST_YEAR}.")
    return dict.fromkeys(TIMES, local.replace(microsecond=0).isoformat()) | {"date_source": "user"}


def _names(old: list[str], change: Mapping[str, Any], key: str) -> list[str]:
    removed = {fold(name) for name in change.get(f"remove_{key}", [])}
    names: dict[str, str] = {}
    for name in [*change.get(key, old), *change.get(f"add_{key}", [])]:
        names.setdefault(fold(name), name)
    if len(names) > max(MOST_NAMES, len(old)):
        raise ValidationError(f"A photo has at most {MOST_NAMES} {key}.")
    return [name for folded, name in names.items() if folded not in removed]


def _people(old: list[list[Any]], change: Mapping[str, Any]) -> list[list[Any]]:
    if "replace_person" in change:
        before, after = change["replace_person"]
        old = [[after if name == before else name, box] for name, box in old]
    boxes = {fold(name): box for name, box in old if box}
    names = _names([name for name, _ in old], change, "people")
    return [[name, boxes.get(fold(name))] for name in names]
