"""Passwords, devices, tokens and the limits on guessing."""

from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import Guess
from accounts.passwords import reset_path
from accounts.tokens import create_token
from evaluation.library import PASSWORD
from tests.conftest import client_of

NEW = "another long password"


def sign_in(name, password=PASSWORD, **extra):
    client = APIClient(**extra)
    client.reply = client.post("/api/v1/session", {"username": name, "password": password})
    return client


def is_in(client):
    return client.get("/api/v1/usage").status_code == 200


def test_guessing_is_throttled_without_locking_out_other_addresses(owner):
    statuses = [sign_in("Owner", "wrong").reply.status_code for _ in range(11)]
    assert statuses == [400] * 10 + [429]
    assert sign_in("owner", HTTP_X_FORWARDED_FOR="127.0.0.9").reply.status_code == 429
    assert is_in(sign_in("owner", REMOTE_ADDR="127.0.0.2"))
    Guess.objects.update(at=timezone.now() - timedelta(minutes=16))
    assert is_in(sign_in("owner"))


def test_guessing_from_many_addresses_is_throttled(owner):
    for host in range(100):
        sign_in("owner", "wrong", REMOTE_ADDR=f"127.0.1.{host}")
    assert sign_in("owner", "wrong").reply.status_code == 429


def test_a_new_password_signs_out_the_other_devices(owner):
    here, there = sign_in("owner"), sign_in("owner")
    assert here.post("/api/v1/password", {"current": "no", "password": NEW}).status_code == 400
    weak = here.post("/api/v1/password", {"current": PASSWORD, "password": "short"})
    assert "too short" in weak.json()["detail"]
    assert here.post("/api/v1/password", {"current": PASSWORD, "password": NEW}).status_code == 200
    assert (is_in(here), is_in(there), is_in(sign_in("owner", NEW))) == (True, False, True)


def test_a_reset_link_works_once(api):
    user = api.post("/api/v1/users", {"username": "newcomer"}).json()
    path = api.post(f"/api/v1/users/{user['id']}/reset-link").json()["path"]
    body = {"token": path.removeprefix("/reset/"), "password": NEW}
    assert APIClient().post("/api/v1/password/reset", body | {"token": "x-y"}).status_code == 400
    reply = APIClient().post("/api/v1/password/reset", body)
    assert reply.json()["user"]["username"] == "newcomer"
    assert "expired" in APIClient().post("/api/v1/password/reset", body).json()["detail"]


def reset_token(api, user):
    return api.post(f"/api/v1/users/{user.id}/reset-link").json()["path"].removeprefix("/reset/")


def reset(token):
    return APIClient().post("/api/v1/password/reset", {"token": token, "password": NEW})


def account_of(token):
    return APIClient().post("/api/v1/password/reset/account", {"token": token})


def test_a_new_reset_link_voids_the_earlier_ones_of_that_user(api, relative, outsider):
    others, earlier, newest = (reset_token(api, user) for user in (outsider, relative, relative))
    assert "replaced" in reset(earlier).json()["detail"]
    assert (reset(newest).status_code, reset(others).status_code) == (200, 200)


def test_a_reset_link_does_not_come_back_with_a_disabled_account(api, relative):
    token = reset_token(api, relative)
    for active in (False, True):
        api.patch(f"/api/v1/users/{relative.id}", {"is_active": active})
    assert reset(token).status_code == 400


def test_a_reset_link_names_its_account_only_while_it_works(api, relative):
    token = reset_token(api, relative)
    assert account_of(token).json() == {"username": "relative"}
    assert account_of(f"{relative.id.hex}-guess").status_code == 400
    assert reset(token).status_code == 200
    assert account_of(token).status_code == 400


def test_a_reset_ends_the_lockout_of_that_account_alone(api, relative, outsider):
    for name in ["Relative", "outsider"] * 10:
        sign_in(name, "wrong")
    assert sign_in("relative").reply.status_code == 429
    reset(reset_token(api, relative))
    assert is_in(sign_in("relative", NEW))
    assert sign_in("outsider").reply.status_code == 429


def test_a_device_can_be_signed_out_by_its_user_alone(owner, outsider):
    here, there = sign_in("owner"), sign_in("owner", HTTP_USER_AGENT="Phone")
    devices = {device["user_agent"]: device for device in here.get("/api/v1/devices").json()}
    assert (devices[""]["current"], devices["Phone"]["current"]) == (True, False)
    url = f"/api/v1/devices/{devices['Phone']['id']}"
    assert client_of(outsider).delete(url).status_code == 404
    here.delete(url)
    assert (is_in(here), is_in(there)) == (True, False)


def test_a_revoked_token_stops_working(api):
    token = api.post("/api/v1/tokens", {"name": "script"}).json()
    script = APIClient(HTTP_AUTHORIZATION=f"Bearer {token['secret']}")
    assert is_in(script)
    assert token["secret"] not in api.get("/api/v1/tokens").content.decode()
    api.delete(f"/api/v1/tokens/{token['id']}")
    assert not is_in(script)


@pytest.mark.parametrize("way", ["changed", "reset", "disabled for a while"])
def test_tokens_end_with_the_password_or_the_account(api, owner, relative, way):
    theirs, others = (
        APIClient(HTTP_AUTHORIZATION=f"Bearer {create_token(user, 'script')[1]}")
        for user in (relative, owner)
    )
    token = reset_path(relative).removeprefix("/reset/")
    assert is_in(theirs)
    if way == "changed":
        client_of(relative).post("/api/v1/password", {"current": PASSWORD, "password": NEW})
    elif way == "reset":
        APIClient().post("/api/v1/password/reset", {"token": token, "password": NEW})
    else:
        for active in (False, True):
            api.patch(f"/api/v1/users/{relative.id}", {"is_active": active})
    assert (is_in(theirs), is_in(others)) == (False, True)


def test_a_disabled_user_gets_no_link_that_cannot_work(api, relative):
    api.patch(f"/api/v1/users/{relative.id}", {"is_active": False})
    reply = api.post(f"/api/v1/users/{relative.id}/reset-link")
    assert (reply.status_code, "disabled" in reply.json()["detail"]) == (400, True)
