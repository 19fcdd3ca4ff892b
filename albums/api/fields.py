from datetime import datetime
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.text import fold

MOST_IDS = 1000


def photo_ids(at_least: int = 1) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.UUIDField(), min_length=at_least, max_length=MOST_IDS
    )


class NameField(serializers.CharField):
    """A keyword or a person's name: one line with something to read on it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=200, **options)

    def to_internal_value(self, data: Any) -> str:
        name = " ".join(super().to_internal_value(data).split())
        if not fold(name):
            self.fail("blank")
        return name


@extend_schema_field({"type": "string", "example": "2019-08-21T11:21:36"})
class LocalTimeField(serializers.Field):
    def to_internal_value(self, data: Any) -> datetime:
        try:
            local = datetime.fromisoformat(data)
        except (TypeError, ValueError):
            raise serializers.ValidationError("Write a time as 2019-08-21T11:21:36.") from None
        if local.tzinfo:
            raise serializers.ValidationError("Give the local clock's time, without an offset.")
        return local

    def to_representation(self, value: datetime) -> str:
        return value.isoformat()
