from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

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
