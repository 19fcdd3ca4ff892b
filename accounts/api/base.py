"""The small pieces that every app's REST views are made of."""

from collections.abc import Mapping
from typing import Any, cast

from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.models import User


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


# A view for signed-in users.
class UserView(APIView):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)


class IsAdministrator(IsAuthenticated):
    message = "Only an administrator may do this."

    def has_permission(self, request: Request, view: APIView) -> bool:
        return isinstance(request.user, User) and request.user.is_admin


class AdministratorView(UserView):
    permission_classes = [IsAdministrator]
