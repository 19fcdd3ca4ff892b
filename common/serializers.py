"""The pieces that the bodies of all requests are read with."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request


# Refuses unknown keys: a misspelt one would otherwise be ignored in silence. Base classes have no
# docstrings, since the API's description would show them for every class that inherits them.
class Strict(serializers.Serializer):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := sorted(set(data) - set(self.fields))):
            problem = f"Unknown key {unknown[0][:40]!r}. The keys are {', '.join(self.fields)}."
            raise serializers.ValidationError({"non_field_errors": [problem]})
        return super().to_internal_value(data)


def parse(serializer: type[serializers.BaseSerializer], request: Request, **options: Any) -> Any:
    """The request's body, validated."""
    parsed = serializer(data=request.data, context={"request": request}, **options)
    parsed.is_valid(raise_exception=True)
    return parsed.validated_data


def parse_query(serializer: type[serializers.Serializer], request: Request) -> Any:
    parsed = serializer(data=request.query_params)
    parsed.is_valid(raise_exception=True)
    return parsed.validated_data
