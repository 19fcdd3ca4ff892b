"""Households: inviting, joining, leaving, and sharing a whole library."""

import secrets
from datetime import timedelta
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from accounts.tokens import digest_of
from accounts.users import create_user
from albums.models import Album, AlbumMember, AlbumPhoto, Household, Membership
from albums.sharing.models import Act, Invitation

MAX_MEMBERS = 100
MAX_OPEN_INVITATIONS = 50


def members_of(user: User, active: bool = True) -> QuerySet[Membership]:
    """The longest-standing first. Of the active members, that one is the head of the household."""
    members = Membership.objects.filter(household__memberships=user.id, user__is_active=active)
    return members.select_related("user").order_by("joined_at", "user")


@transaction.atomic
def membership_of(user: User) -> Membership:
    """Someone who is in no household founds one."""
    User.objects.select_for_update(no_key=True).get(id=user.id)
    return Membership.objects.filter(user=user).first() or Membership.objects.create(
        user=user, household=Household.objects.create()
    )


def share_library(user: User, shared: bool) -> None:
    membership = membership_of(user)
    since = (membership.library_shared_at or timezone.now()) if shared else None
    Membership.objects.filter(user=user).update(library_shared_at=since)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now(), sender__user__is_active=True)


def invitations_to(user: User) -> QuerySet[Invitation]:
    """Every member sees, and may withdraw, the invitations to their household."""
    return open_invitations().filter(sender__household__memberships=user.id).order_by("expires_at")


def invite(user: User, days: int = 7, note: str = "") -> tuple[Invitation, str]:
    """The invitation and its secret, of which only a hash is kept."""
    sender, now = membership_of(user), timezone.now()
    sender.invitations.filter(expires_at__lte=now).delete()
    if sender.invitations.count() >= MAX_OPEN_INVITATIONS:
        raise ValidationError(f"You have {MAX_OPEN_INVITATIONS} open invitations. Withdraw one.")
    token, expiry = secrets.token_urlsafe(24), now + timedelta(days=days)
    return sender.invitations.create(digest=digest_of(token), note=note, expires_at=expiry), token


def find_invitation(token: str) -> Invitation:
    return get_object_or_404(open_invitations(), digest=digest_of(token))


def creates_accounts(invitation: Invitation) -> bool:
    """An account takes room on the server, so only an administrator can give one away."""
    return invitation.sender.user.is_admin


@transaction.atomic
def join(user: User, token: str) -> None:
    invitation = find_invitation(token)
    household = Household.objects.select_for_update().get(id=invitation.sender.household_id)
    if household.memberships.filter(user=user).exists():
        raise ValidationError("You are in this household already. The link is for someone else.")
    # Disabled members count, since leaving ends for good what is shared with them.
    if Membership.objects.filter(household__memberships=user.id).exclude(user=user).exists():
        raise ValidationError("You are in another household. Leave it first, on the Family page.")
    if household.memberships.count() >= MAX_MEMBERS:
        raise ValidationError(f"This household is full: the limit is {MAX_MEMBERS} people.")
    if not invitation.delete()[0]:
        raise Http404
    # What was shared with an earlier household is not thereby shared with this one.
    leave(user)
    Membership.objects.create(user=user, household=household)


@transaction.atomic
def join_as_new_user(token: str, name: str, password: str) -> User:
    if not creates_accounts(find_invitation(token)):
        raise ValidationError(
            "This invitation is for someone who has an account. Ask the administrator for one."
        )
    user = create_user(name, password)
    join(user, token)
    return user


@transaction.atomic
def leave(user: User) -> None:
    """Ends every share to and from the user. Each photo and album stays with its owner."""
    involved = Q(owner=user) | Q(owner__membership__household__memberships=user.id)
    list(Album.objects.filter(involved).select_for_update(of=["self"]).order_by("id").values("id"))
    # No undo may bring back what ends here.
    Act.objects.filter(album__in=Album.objects.filter(involved)).delete()
    AlbumMember.objects.filter(Q(user=user) | Q(album__owner=user)).delete()
    user.albums.update(household_role="", household_since=None)
    entries = AlbumPhoto.objects.filter(Q(album__owner=user) | Q(photo__owner=user))
    entries.exclude(photo__owner=F("album__owner")).update(granted_at=None)
    if membership := Membership.objects.filter(user=user).first():
        membership.delete()
        Household.objects.filter(id=membership.household_id, memberships=None).delete()


def remove_member(user: User, member_id: UUID) -> None:
    """Anyone may leave. The head of the household may also remove others, disabled or not."""
    member = get_object_or_404(User, id=member_id, membership__household__memberships=user.id)
    if user not in (member, members_of(user)[0].user):
        raise Http404
    leave(member)
