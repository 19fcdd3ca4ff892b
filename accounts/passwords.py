"""Changing a password, and the one-time links that stand in for a reset by mail."""

from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.devices import sign_out_everywhere
from accounts.models import User
from accounts.throttle import account_target, forget_guesses


class _ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.reset_link_made_at}"


def set_password(user: User, password: str) -> None:
    validate_password(password, user)
    user.set_password(password)
    with transaction.atomic():
        user.save(update_fields=["password"])
        sign_out_everywhere(user)
        forget_guesses(account_target(user.username))


def reset_path(user: User) -> str:
    """Works for three days, or until the user next signs in or gets a newer link."""
    if not user.is_active:
        raise ValidationError(f"The account of {user.username} is disabled. Enable it first.")
    user.reset_link_made_at = timezone.now()
    user.save(update_fields=["reset_link_made_at"])
    return f"/reset/{user.id.hex}-{_ResetTokens().make_token(user)}"


def user_to_reset(token: str) -> User:
    user_id, _, proof = token.partition("-")
    try:
        user = User.objects.get(id=user_id, is_active=True)
    except (User.DoesNotExist, ValidationError):
        user = None
    if user is None or not _ResetTokens().check_token(user, proof):
        raise ValidationError(
            "This link has been used, has expired or was replaced by a newer one. "
            "Ask the administrator for a new link."
        )
    return user
