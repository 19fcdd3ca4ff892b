"""The places that some photos were taken at."""

import sys
from collections import Counter
from typing import Any
from uuid import UUID

import numpy as np

from accounts.models import User
from albums.browsing.geography import fold_place, place_parts
from albums.journal.mirror import COVER_RANK, ID, Column, Mirror, Table
from albums.visibility import listed_photos

NAMES = ("city", "region", "country")


def _count(table: Table) -> list[tuple[tuple[str, ...], int, UUID]]:
    """Each town's names, how many photos it has, and one of them."""
    order = np.argsort(table["rank"])
    towns = list(zip(*(table[name][order] for name in NAMES), strict=True))
    covers = dict(zip(towns, order.tolist(), strict=True))
    return [
        (town, count, UUID(table["id"][covers[town]].decode()))
        for town, count in Counter(towns).most_common()
    ]


towns = Mirror(
    _count,
    queries=8,
    id=ID,
    rank=COVER_RANK,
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
