"""A photo's details as plain JSON values, and boxes on it."""

from typing import Any

from albums.models import Photo

Details = dict[str, Any]
TIMES = ("taken_local", "timeline_at")
_PLAIN = ("caption", "rating", "lat", "lon", "offset_minutes", "rotation", "date_source")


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
    details = {name: getattr(photo, name) for name in _PLAIN}
    details |= {name: (at := getattr(photo, name)) and at.isoformat() for name in TIMES}
    details["keywords"] = [keyword.name for keyword in photo.keywords.all()]
    details["people"] = [
        [tag.person.name, turn_box(tag.box, -photo.rotation)] for tag in photo.person_tags.all()
    ]
    return details
