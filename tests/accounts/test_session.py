import pytest
from django.core.exceptions import ValidationError
from rest_framework.test import APIClient

from accounts.models import ApiToken
from accounts.setup import setup_token
from accounts.tokens import create_token
from accounts.users import create_user
from evaluation.library import PASSWORD


def set_up(token, name="first"):
    return APIClient().post(
        "/api/v1/setup", {"token": token, "username": name, "password": PASSWORD}
    )


def test_the_setup_link_makes_the_administrator_once(db):
    assert APIClient().get("/api/v1/session").json() == {"user": None, "needs_setup": True}
    assert set_up("0" * 32).status_code == 400
    assert set_up(setup_token()).json()["user"]["is_admin"]
    assert "used already" in set_up(setup_token(), "second").json()["detail"]


def test_only_the_first_user_is_an_administrator(owner, relative):
    assert (owner.is_admin, relative.is_admin) == (True, False)


def test_a_name_is_the_same_however_a_phone_types_it(owner):
    reply = APIClient().post("/api/v1/session", {"username": "Owner ", "password": PASSWORD})
    assert reply.json()["user"]["username"] == "owner"
    with pytest.raises(ValidationError, match="taken"):
        create_user("OWNER", None)


def test_a_wrong_password_and_an_unknown_name_look_alike(owner):
    replies = [
        APIClient().post("/api/v1/session", {"username": name, "password": "wrong"})
        for name in ("owner", "nobody")
    ]
    assert [reply.status_code for reply in replies] == [400, 400]
    assert replies[0].json() == replies[1].json()


def test_signing_in_needs_a_csrf_token(owner):
    client = APIClient(enforce_csrf_checks=True)
    reply = client.post("/api/v1/session", {"username": "owner", "password": PASSWORD})
    assert reply.status_code == 403


def test_signing_out_ends_the_session(api):
    assert api.delete("/api/v1/session").status_code == 204
    assert api.get("/api/v1/status").status_code == 401


def test_a_token_signs_in_and_is_stored_hashed(owner):
    _, secret = create_token(owner, "script")
    assert (
        APIClient().get("/api/v1/status", HTTP_AUTHORIZATION=f"Bearer {secret}").status_code == 200
    )
    assert APIClient().get("/api/v1/status", HTTP_AUTHORIZATION="Bearer other").status_code == 401
    assert secret not in str(list(ApiToken.objects.values()))
