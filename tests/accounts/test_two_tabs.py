"""A browser's tabs share one cookie, so each names the user that it shows."""

import pytest
from django.conf import settings

from albums.models import Photo
from tests.conftest import client_of
from tests.pictures import picture, upload


@pytest.fixture
def stale_tab(owner, relative):
    """Opened for the owner, in a browser where the relative has since signed in."""
    tab = client_of(relative)
    tab.credentials(HTTP_TESSERA_USER=str(owner.id))
    return tab


def test_a_tab_neither_reads_nor_writes_as_the_user_who_signed_in_later(stale_tab):
    replies = [
        stale_tab.post("/api/v1/timeline"),
        upload(stale_tab, picture()),
        stale_tab.post("/api/v1/uploads", HTTP_UPLOAD_LENGTH="5"),
        stale_tab.delete("/api/v1/session"),
    ]
    assert [reply.status_code for reply in replies] == [401] * 4
    assert "Someone else has signed in" in replies[0].json()["detail"]
    assert not Photo.objects.exists()
    stale_tab.credentials()
    assert stale_tab.get("/api/v1/session").json()["user"]["username"] == "relative"


def test_the_reason_is_given_although_the_csrf_token_is_stale_too(stale_tab):
    stale_tab.handler.enforce_csrf_checks = True
    assert upload(stale_tab, picture()).status_code == 401


def test_the_link_to_the_export_names_its_user(api, owner, relative):
    link = f"/api/v1/export?tessera-user={owner.id}"
    assert (api.get(link).status_code, client_of(relative).get(link).status_code) == (200, 401)


def test_the_cookies_are_not_those_of_another_django_app_on_the_host(api):
    api.get("/api/v1/session")
    assert set(api.cookies) == {settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME}
    assert not set(api.cookies) & {"sessionid", "csrftoken"}
