"""API tokens. Only their hashes are stored."""

import hashlib
import secrets

from accounts.models import ApiToken, User


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def create_token(user: User, name: str) -> tuple[ApiToken, str]:
    secret = f"tessera_{secrets.token_hex(24)}"
    return ApiToken.objects.create(user=user, name=name, digest=digest_of(secret)), secret
