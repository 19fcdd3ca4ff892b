from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import User
from albums.sharing.models import Invitation
from albums.visibility import family_of
from evaluation.library import PASSWORD
from tests.family import (
    call,
    found,
    ids,
    in_one_household,
    new_album,
    published,
    share,
    share_library,
    shown,
)
from tests.pictures import bare_photo


def invite(user, **body):
    return call(user, "post", "household/invitations", body)


def sign_up(token, name="grandma", password=PASSWORD, client=None):
    body = {"token": token, "username": name, "password": password}
    return (client or APIClient()).post("/api/v1/invitation/account", body)


def test_an_invitation_makes_one_account_and_signs_it_in(owner):
    token, client = invite(owner)["token"], APIClient()
    offer = client.post("/api/v1/invitation", {"token": token}).json()
    assert offer == {"invited_by": "owner", "creates_account": True}
    assert not Invitation.objects.filter(digest=token)
    assert sign_up(token, client=client).json()["user"]["is_admin"] is False
    members = client.get("/api/v1/household").json()["members"]
    assert [(m["username"], m["shares_library"]) for m in members] == [
        ("owner", False),
        ("grandma", False),
    ]
    assert sign_up(token, "second").status_code == 404
    assert User.objects.count() == 2


@pytest.mark.parametrize("mistake", [{"name": " OWNER"}, {"password": "123"}])
def test_a_refused_name_or_password_does_not_use_up_the_invitation(owner, mistake):
    token = invite(owner)["token"]
    assert sign_up(token, **mistake).status_code == 400
    assert sign_up(token).status_code == 201


def test_only_an_administrators_invitation_makes_an_account(relative, outsider):
    token = invite(relative)["token"]
    assert "administrator" in sign_up(token).json()["detail"]
    call(outsider, "post", "invitation/accept", {"token": token})
    assert set(family_of(outsider)) == {relative, outsider}


@pytest.mark.parametrize("end", ["expired", "withdrawn", "sender left", "sender disabled"])
def test_an_invitation_ends(owner, relative, cousin, outsider, end):
    invitation = invite(relative, days=1)
    if end == "expired":
        assert Invitation.objects.get().expires_at < timezone.now() + timedelta(days=1)
        Invitation.objects.update(expires_at=timezone.now())
    elif end == "withdrawn":
        call(outsider, "delete", f"household/invitations/{invitation['id']}", status=404)
        call(cousin, "delete", f"household/invitations/{invitation['id']}")
    elif end == "sender left":
        call(owner, "delete", f"household/members/{relative.id}")
    else:
        User.objects.filter(id=relative.id).update(is_active=False)
    call(outsider, "post", "invitation/accept", {"token": invitation["token"]}, status=404)


def test_nobody_is_in_two_households(owner, relative, cousin, outsider):
    for sender, reason in [(outsider, "Leave it first"), (owner, "already")]:
        body = {"token": invite(sender)["token"]}
        assert reason in call(relative, "post", "invitation/accept", body, status=400)["detail"]


def test_only_the_head_removes_others(owner, relative, cousin, outsider):
    call(relative, "delete", f"household/members/{cousin.id}", status=404)
    call(outsider, "delete", f"household/members/{cousin.id}", status=404)
    call(owner, "delete", f"household/members/{owner.id}")
    call(relative, "delete", f"household/members/{cousin.id}")
    assert list(family_of(cousin)) == [cousin]


def test_the_head_removes_a_disabled_member_for_good(owner, relative, cousin):
    bare_photo(cousin)
    share_library(cousin)
    User.objects.filter(id=cousin.id).update(is_active=False)
    household = call(owner, "get", "household")
    assert [member["username"] for member in household["members"]] == ["owner", "relative"]
    assert [member["username"] for member in household["disabled"]] == ["cousin"]
    call(relative, "delete", f"household/members/{cousin.id}", status=404)
    call(owner, "delete", f"household/members/{cousin.id}")
    User.objects.update(is_active=True)
    assert (found(owner), list(family_of(cousin))) == ([], [cousin])


def test_leaving_ends_shares_both_ways_and_everyone_keeps_their_own(owner, relative, cousin):
    mine, theirs = bare_photo(owner), bare_photo(relative)
    album = new_album(owner, mine)
    share(owner, album, household="contributor")
    share_library(relative)
    call(relative, "post", f"albums/{album}/photos", {"photos": ids(theirs)})
    assert len(published(album)) == 2
    call(relative, "delete", f"household/members/{relative.id}")
    assert found(relative) == ids(theirs)
    assert found(owner) == found(cousin) == shown(owner, album) == published(album) == ids(mine)


def test_what_was_shared_with_one_household_is_not_shared_with_the_next(owner, relative, outsider):
    in_one_household(owner, relative)
    share_library(owner)
    share(owner, new_album(owner, bare_photo(owner)), household="viewer")
    call(owner, "delete", f"household/members/{relative.id}")
    in_one_household(outsider, owner)
    assert found(outsider) == call(outsider, "get", "albums")["albums"] == []
