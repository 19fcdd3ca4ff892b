"""Limits on guessing the password of an account or a link, counted across all web processes."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from rest_framework.exceptions import Throttled

from accounts.models import Guess
from common.text import fold

WINDOW = timedelta(minutes=15)
FROM_ONE_ADDRESS_AT_ONE_TARGET = 10
# Higher, so that one stranger's guesses do not lock the rightful user out.
FROM_ONE_ADDRESS_OR_AT_ONE_TARGET = 100


def _address(request: HttpRequest) -> str:
    # The proxy appends the address that it saw; anything before that is the client's own claim.
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    return (settings.BEHIND_HTTPS_PROXY and forwarded[:64]) or request.META["REMOTE_ADDR"]


def _digest(target: str) -> str:
    # Hashed, since people do type their password into the name field.
    return hashlib.sha256(target.encode()).hexdigest()


def account_target(name: str) -> str:
    return f"user {fold(name)}"


def forget_guesses(target: str) -> None:
    """For a new password, about which the guesses at the old one tell nothing."""
    Guess.objects.filter(target=_digest(target)).delete()


@contextmanager
def throttled_guess(request: HttpRequest, target: str) -> Iterator[None]:
    """Check the password inside the block, and raise if it is wrong."""
    target, address = _digest(target), _address(request)
    Guess.objects.filter(at__lt=timezone.now() - WINDOW).delete()
    # Recorded before it is counted, so that guesses sent together cannot slip through.
    guess = Guess.objects.create(target=target, address=address)
    at_target, from_address = (
        Guess.objects.filter(target=target),
        Guess.objects.filter(address=address),
    )
    both = at_target & from_address
    if (
        both.count() > FROM_ONE_ADDRESS_AT_ONE_TARGET
        or max(at_target.count(), from_address.count()) > FROM_ONE_ADDRESS_OR_AT_ONE_TARGET
    ):
        guess.delete()
        raise Throttled(detail="Too many wrong passwords. Try again in 15 minutes.")
    yield
    both.delete()
