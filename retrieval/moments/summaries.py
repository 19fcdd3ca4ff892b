"""Moments, worked out from the stretch of the timeline that a page needs.

Nothing is stored, so they follow every edit and every change in what the user may see.
"""

from collections.abc import Collection
from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast, Substr
from django.http import Http404

from accounts.models import User
from albums.models import Photo
from albums.photos.tiles import tiles
from albums.visibility import listed_photos
from retrieval.events.naming import best_event_names
from retrieval.moments.sequence import Sequence
from retrieval.scoring.partition import partition
from retrieval.search.paging import NEWEST_FIRST

FEWEST_PHOTOS = 4
STRETCH = 1500
HIGHLIGHTS = 12
Moment = dict[str, Any]


def dated_photos(user: User) -> QuerySet[Photo]:
    return listed_photos(user).filter(taken_local__isnull=False)


def photos_between(user: User, start: datetime, end: datetime) -> QuerySet[Photo]:
    return dated_photos(user).filter(timeline_at__range=(start, end))


def list_moments(user: User, limit: int, before: datetime | None = None) -> dict[str, Any]:
    """Newest first. A page can be short, or empty, and still have a next one."""
    photos = dated_photos(user)
    if before:
        photos = photos.filter(timeline_at__lt=before)
    times = photos.order_by(*NEWEST_FIRST).values_list("timeline_at", flat=True)
    edge = next(iter(times[STRETCH : STRETCH + 1]), None)
    sequence = Sequence(user, photos.filter(timeline_at__gte=edge or datetime.min))
    parts = partition(sequence.seconds, sequence.places, sequence.contents)
    if edge and len(parts) > 1:
        # It may go on beyond the stretch, so the next page starts with it.
        parts.pop()
    moments = [
        part
        for part in parts
        if part.stop - part.start >= FEWEST_PHOTOS and not sequence.is_a_copying(part)
    ]
    last = moments[limit - 1] if len(moments) > limit else parts[-1] if edge and parts else None
    return {
        "results": _described(user, sequence, moments[:limit]),
        "next": last and sequence.photos[last.stop - 1]["timeline_at"],
    }


def describe_moment(
    user: User, start: datetime, end: datetime, follow: Collection[UUID] = ()
) -> Moment:
    """If any of the photos to `follow` has left the span, the moment is where most are now."""
    followed = dated_photos(user).filter(id__in=follow).order_by("timeline_at")
    times = list(followed.values_list("timeline_at", flat=True))
    if times and not start <= times[0] <= times[-1] <= end:
        middle = times[len(times) // 2]
        first, last = _span_around(user, middle)
        start, end = (
            (min(start, first), max(end, last)) if start <= middle <= end else (first, last)
        )
    sequence = Sequence(user, photos_between(user, start, end))
    if not sequence.photos:
        raise Http404
    return _described(user, sequence, [slice(0, len(sequence.photos))])[0]


def on_this_day(user: User, day: date) -> list[Moment]:
    """The same day in each earlier year that has photos of it, the latest first."""
    month_and_day = Substr(Cast("timeline_at", CharField()), 6, 5)
    photos = dated_photos(user).alias(day=month_and_day).filter(day=day.isoformat()[5:])
    sequence = Sequence(user, photos.filter(timeline_at__lt=datetime(day.year, 1, 1)))
    years: dict[int, slice] = {}
    for at, photo in enumerate(sequence.photos):
        year = photo["timeline_at"].year
        years[year] = slice(years[year].start if year in years else at, at + 1)
    return _described(user, sequence, [p for p in years.values() if not sequence.is_a_copying(p)])


def _span_around(user: User, time: datetime) -> tuple[datetime, datetime]:
    """Of the moment that holds the photos of that time."""
    times = dated_photos(user).values_list("timeline_at", flat=True)
    before = times.filter(timeline_at__lte=time).order_by("-timeline_at")[: STRETCH // 2]
    after = times.filter(timeline_at__gte=time).order_by("timeline_at")[: STRETCH // 2]
    stretch = photos_between(user, min(before, default=time), max(after, default=time))
    sequence = Sequence(user, stretch)
    parts = partition(sequence.seconds, sequence.places, sequence.contents)
    held = ([photo["timeline_at"] for photo in sequence.photos[part]] for part in parts)
    moment = next((part for part in held if time in part), [time])
    return moment[-1], moment[0]


def _described(user: User, sequence: Sequence, parts: list[slice]) -> list[Moment]:
    picks = [
        [sequence.photos[at]["id"] for at in sequence.highlights(part, _highlight_count(part))]
        for part in parts
    ]
    picked = listed_photos(user).filter(id__in=[photo_id for ids in picks for photo_id in ids])
    by_id = {tile["id"]: tile for tile in tiles(picked, user)}
    events = best_event_names(user, [sequence.row_ids(part) for part in parts])
    return [
        {
            "start": sequence.photos[part.stop - 1]["timeline_at"],
            "end": sequence.photos[part.start]["timeline_at"],
            "ends": [sequence.photos[at]["id"] for at in (part.stop - 1, part.start)],
            "count": part.stop - part.start,
            "title": " in ".join(filter(None, (event, sequence.place(part)))) or None,
            "highlights": [by_id[photo_id] for photo_id in ids if photo_id in by_id],
        }
        for part, ids, event in zip(parts, picks, events, strict=True)
    ]


def _highlight_count(part: slice) -> int:
    return min(round((part.stop - part.start) ** 0.5) + 1, HIGHLIGHTS)
