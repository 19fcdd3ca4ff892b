"""The base classes of all REST views."""

from typing import TYPE_CHECKING, cast

from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.views import APIView

if TYPE_CHECKING:
    # The stubs' name for the model that AUTH_USER_MODEL gives.
    from django.contrib.auth.models import _User as User


# A view for signed-in users.
class UserView(APIView):
    @property
    def user(self) -> "User":
        return cast("User", self.request.user)


class IsAdministrator(IsAuthenticated):
    message = "Only an administrator may do this."

    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.user.is_authenticated and request.user.is_admin


class AdministratorView(UserView):
    permission_classes = [IsAdministrator]
