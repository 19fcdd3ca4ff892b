"""The places that some photos were taken at."""

import sys
from collections import Counter
from typing import Any
from uuid import UUID

from accounts.models import User
from albums.journal.mirror import ID, Column, Mirror
from albums.journal.parts import Part, Table
from albums.places.geography import fold_place, place_parts
from albums.visibility import listed_photos

NAMES = ("city", "region", "country")


Names = tuple[str, ...]


def _count_part(table: Table) -> tuple[Counter[Names], dict[Names, bytes]]:
    names = list(zip(*(table[name] for name in NAMES), strict=True))
    by_id = sorted(zip(table["id"].tolist(), names, strict=True))
    return Counter(names), {town: photo for photo, town in by_id}


def _count(parts: list[Part]) -> list[tuple[Names, int, UUID]]:
    """Each town's names, how many photos it has, and the highest of their ids as its cover."""
    counts: Counter[Names] = Counter()
    covers: dict[Names, bytes] = {}
    for counted, highest in (part.derived(_count_part) for part in parts):
        counts.update(counted)
        covers |= {town: max(photo, covers.get(town, b"")) for town, photo in highest.items()}
    return [(town, count, UUID(covers[town].decode())) for town, count in counts.most_common()]


towns = Mirror(
    _count,
    queries=8,
    id=ID,
    **{name: Column(name, object, sys.intern) for name in NAMES},
)


def list_places(user: User, text: str = "") -> list[dict[str, Any]]:
    """Towns, regions and countries whose name holds `text`, those with the most photos first."""
    places: dict[str, dict[str, Any]] = {}
    for names, count, cover in towns.of(listed_photos(user)):
        if not names[-1]:
            continue
        # A city state is one place, listed as a country.
        levels = {
            ", ".join(dict.fromkeys(filter(None, names[level:]))): (names[level], kind)
            for level, kind in enumerate(NAMES)
            if names[level]
        }
        for full_name, (name, kind) in levels.items():
            new = {"place": full_name, "name": name, "kind": kind, "count": 0, "cover": cover}
            places.setdefault(full_name, new)["count"] += count
    parts = place_parts(text)
    found = [p for p in places.values() if all(part in fold_place(p["place"]) for part in parts)]
    return sorted(found, key=lambda place: (-place["count"], place["place"]))
