from typing import Any

from drf_spectacular.authentication import SessionScheme
from rest_framework.authentication import SessionAuthentication, TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.devices import note_visit
from accounts.models import ApiToken, User
from accounts.tokens import digest_of


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        tokens = ApiToken.objects.select_related("user").filter(user__is_active=True)
        try:
            token = tokens.get(digest=digest_of(key))
        except ApiToken.DoesNotExist as error:
            raise AuthenticationFailed("This token is unknown or has been revoked.") from error
        return token.user, token


def _refuse_another_users_tab(request: Request) -> None:
    """All tabs share one session cookie, so each names the user that it was opened for."""
    # A download link cannot set a header.
    named = request.headers.get("Tessera-User") or request.query_params.get("tessera-user")
    user = request._request.user
    if named and user.is_authenticated and named != str(user.pk):
        raise AuthenticationFailed("Someone else has signed in on this browser. Reload the page.")


class DeviceAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        _refuse_another_users_tab(request)
        if signed_in := super().authenticate(request):
            note_visit(request._request, signed_in[0])
        return signed_in


class DeviceScheme(SessionScheme):
    target_class = "accounts.authentication.DeviceAuthentication"
