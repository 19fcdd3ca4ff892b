from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts.models import User
from common.text import fold

MAX_NAME_LENGTH = 80


def find_user(name: str) -> User | None:
    return User.objects.filter(folded_name=fold(name)).first()


def create_user(name: str, password: str | None) -> User:
    """The first user is the administrator. With no password, only tokens sign in."""
    name = " ".join(name.split())
    if not fold(name) or len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise ValidationError(f"A name has 1 to {MAX_NAME_LENGTH} printable characters.")
    user = User(username=name, folded_name=fold(name))
    if password is not None:
        validate_password(password, user)
    user.set_password(password)
    try:
        with transaction.atomic():
            user.is_admin = not User.objects.exists()
            user.save()
    except IntegrityError as error:
        raise ValidationError(f"The name {name} is taken.") from error
    return user
