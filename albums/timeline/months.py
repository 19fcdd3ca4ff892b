"""How many photos each month of the timeline holds."""

from typing import Any

import numpy as np
from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast, Substr

from albums.journal.mirror import Column, Mirror
from albums.journal.parts import Part, column
from albums.models import Photo


def _count(parts: list[Part]) -> list[dict[str, Any]]:
    months, counts = np.unique_counts(column(parts, "month").view(np.int64))
    pairs = zip(months.view("datetime64[M]"), counts.tolist(), strict=True)
    return [{"month": str(month), "count": count} for month, count in sorted(pairs, reverse=True)]


# TruncMonth would call back into Python for every row on SQLite.
_MONTH = Column(Substr(Cast("timeline_at", CharField()), 1, 7), "datetime64[M]")
_months = Mirror(_count, month=_MONTH)


def count_by_month(photos: QuerySet[Photo]) -> list[dict[str, Any]]:
    """Newest first."""
    return _months.of(photos)


def count_photos(photos: QuerySet[Photo]) -> int:
    return sum(month["count"] for month in count_by_month(photos))
