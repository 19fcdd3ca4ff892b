from urllib.parse import urlsplit

from playwright.sync_api import expect

from evaluation.library import PASSWORD, Api
from tests.browser.conftest import PHONE, sign_in


def test_an_administrator_adds_a_user_who_chooses_a_password_and_is_later_disabled(
    server, new_page
):
    admin = sign_in(new_page(server.url), "admin")
    admin.goto("/users")
    admin.get_by_role("button", name="Add a user").click()
    admin.get_by_label("Username").fill("<b>newcomer</b>")
    admin.get_by_role("button", name="Add", exact=True).click()
    link = admin.get_by_role("textbox", name="Link").input_value()
    admin.keyboard.press("Escape")

    newcomer = new_page(server.url, PHONE)
    newcomer.goto(link)
    newcomer.get_by_label("New password").fill(PASSWORD)
    newcomer.get_by_role("button", name="Save and sign in").click()
    newcomer.wait_for_url("/")
    assert newcomer.request.get("/api/v1/usage").ok

    admin.get_by_role("button", name="Manage <b>newcomer</b>").click()
    admin.get_by_role("button", name="Disable").click()
    expect(admin.get_by_text("Disabled ·")).to_be_visible()
    assert newcomer.request.get("/api/v1/usage").status == 401


def test_a_token_is_made_and_revoked_and_a_device_is_signed_out(server, page, phone):
    page.goto("/account")
    page.get_by_role("button", name="New token").click()
    page.get_by_label("What is it for?").fill("scanner")
    page.get_by_role("button", name="Create").click()
    script = Api(server, page.get_by_role("textbox", name="Token").input_value())
    page.keyboard.press("Escape")
    assert script.get("usage").ok

    line = page.get_by_role("listitem").filter(has_text="scanner")
    line.get_by_role("button", name="Revoke").click()
    page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(line).to_have_count(0)
    assert script.get("usage").status_code == 401

    page.get_by_role("main").get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("Last used on")).to_have_count(0)
    assert phone.request.get("/api/v1/usage").status == 401

    page.get_by_role("button", name="New token").click()
    page.get_by_label("What is it for?").fill("scanner")
    page.get_by_role("button", name="Create").click()
    expect(page.get_by_role("textbox", name="Token")).to_be_visible()
    page.keyboard.press("Escape")
    expect(line).to_be_visible()
    page.get_by_role("button", name="Change password").click()
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill(f"another {PASSWORD}")
    page.keyboard.press("Enter")
    expect(line).to_have_count(0)


def test_someone_who_forgot_their_password_is_told_what_to_do_at_each_step(
    server, new_page, member
):
    phone = new_page(server.url, PHONE)
    phone.goto("/")
    phone.get_by_text("Forgot your password?").click()
    expect(phone.get_by_text("Ask the administrator")).to_be_visible()

    earlier, newest = (
        urlsplit(server.run("reset_password", member.name).stdout.strip()).path for _ in range(2)
    )
    phone.goto(earlier)
    expect(phone.get_by_role("heading", name="This link no longer works")).to_be_visible()
    expect(phone.get_by_label("New password")).to_have_count(0)
    phone.goto(newest)
    expect(phone.get_by_label("Username")).to_have_value(member.name)
