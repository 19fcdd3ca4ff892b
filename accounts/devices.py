"""The list of browsers in which a user is signed in."""

import time

from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest

from accounts.models import Device, User

VISIT_SECONDS = 3600


def remember_device(request: HttpRequest, user: User) -> None:
    request.session["seen"] = time.time()
    user_agent = request.headers.get("User-Agent", "")[:300]
    with transaction.atomic():
        request.session.save()
        Device.objects.update_or_create(
            session_id=request.session.session_key,
            defaults={"user": user, "user_agent": user_agent},
        )


def note_visit(request: HttpRequest, user: User) -> None:
    """Also renews the session, so that a device in use stays signed in."""
    if time.time() - request.session.get("seen", 0) > VISIT_SECONDS:
        remember_device(request, user)


def sign_out_everywhere(user: User) -> None:
    """Scripts too: whoever got into the account could have made a token or a reset link."""
    Session.objects.filter(device__user=user).delete()
    user.tokens.all().delete()
    User.objects.filter(id=user.id).update(reset_link_made_at=None)
