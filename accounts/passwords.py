"""Changing a password, and the one-time links that stand in for a reset by mail."""

from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.devices import sign_out_everywhere
from accounts.models import User


def set_password(user: User, password: str) -> None:
    validate_password(password, user)
    user.set_password(password)
    with transaction.atomic():
        user.save(update_fields=["password"])
        sign_out_everywhere(user)


def reset_path(user: User) -> str:
    """Works for three days, or until the user next signs in."""
    if not user.is_active:
        raise ValidationError(f"The account of {user.username} is disabled. Enable it first.")
    return f"/reset/{user.id.hex}-{default_token_generator.make_token(user)}"


def user_to_reset(token: str) -> User:
    user_id, _, proof = token.partition("-")
    try:
        user = User.objects.get(id=user_id, is_active=True)
    except (User.DoesNotExist, ValidationError):
        user = None
    if user is None or not default_token_generator.check_token(user, proof):
        raise ValidationError("This link has been used or has expired. Ask for a new one.")
    return user
