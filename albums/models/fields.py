from datetime import UTC, datetime
from typing import Any

from django.db import models


class WallClockField(models.DateTimeField):
    """A time as the local clock showed it. It is naive in Python, so no time zone can move it."""

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, datetime):
            value = value.replace(tzinfo=UTC)
        return super().get_prep_value(value)

    def from_db_value(self, value: datetime | None, *_: Any) -> datetime | None:
        return value and value.replace(tzinfo=None)
