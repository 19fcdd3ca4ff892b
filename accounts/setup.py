"""The one-time link that creates the administrator. It works only while there is no user."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.crypto import constant_time_compare, salted_hmac
from filelock import FileLock

from accounts.models import User
from accounts.users import create_user


def needs_setup() -> bool:
    return not User.objects.exists()


def setup_token() -> str:
    return salted_hmac("accounts.setup", "", algorithm="sha256").hexdigest()[:32]


def create_administrator(token: str, name: str, password: str) -> User:
    with FileLock(settings.DATA_DIR / "locks" / "setup"):
        if not needs_setup():
            raise ValidationError("This link has been used already. Sign in instead.")
        if not constant_time_compare(token, setup_token()):
            raise ValidationError("This link is not right. Use the one printed in the terminal.")
        return create_user(name, password)
