"""Someone else signs in while a tab of the same browser is still open."""

import pytest
from playwright.sync_api import expect

from evaluation.library import PASSWORD
from tests.browser.conftest import new_member, sign_in
from tests.pictures import picture
from tests.takeout import write


@pytest.fixture
def other(server):
    """A user whose avatar differs from a member's."""
    return new_member(server, "other")


def test_every_tab_follows_a_sign_out_and_the_next_sign_in(page, member, other, tmp_path):
    member.upload(*write(tmp_path, {"a.jpg": picture(1)}))
    page.route("**/api/v1/status", lambda route: route.abort())  # No poll tells this tab.
    page.goto("/")
    expect(page.locator(".tile")).to_have_count(1)

    second = page.context.new_page()
    second.goto("/")
    second.get_by_role("button", name="Account").click()
    second.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()

    second.get_by_label("Username").fill(other.name)
    second.get_by_label("Password").fill(PASSWORD)
    second.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Account")).to_have_text("O")
    expect(page.locator(".tile")).to_have_count(0)


@pytest.mark.parametrize("padding", [0, 17 * 2**20], ids=["whole", "resumable"])
def test_a_tab_that_was_not_told_uploads_nothing_for_the_next_user(page, other, tmp_path, padding):
    page.route("**/api/v1/status", lambda route: route.abort())
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    page.get_by_role("button", name="Upload", exact=True).click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Photos and videos").click()

    sign_in(page, other.name)
    chooser.value.set_files(write(tmp_path, {"a.jpg": picture(2) + bytes(padding)}))
    expect(page.get_by_role("button", name="Account")).to_have_text("O")
    assert other.get("usage").json()["used_bytes"] == 0
    assert other.get("uploads").json() == other.get("imports").json() == []


def test_another_apps_cookie_does_not_stop_a_sign_in(new_page, server, other):
    page = new_page(server.url)
    page.context.add_cookies([{"name": "csrftoken", "value": "x" * 32, "url": server.url}])
    page.goto("/")
    page.get_by_label("Username").fill(other.name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Account")).to_have_text("O")
