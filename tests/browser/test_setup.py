import re

from playwright.sync_api import expect

from evaluation.library import PASSWORD, wait_until
from tests.browser.accessibility import serious_findings


def enter(page, username, password):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")


def test_the_printed_link_creates_the_administrator_once(library, new_page):
    library.start()
    link = wait_until(lambda: re.search(r"/setup/[\w-]+", library.log)).group()
    page = new_page(library.url)

    page.goto("/")
    expect(page.get_by_text("Open the set-up link")).to_be_visible()

    page.goto("/setup/not-the-token")
    enter(page, "anna", PASSWORD)
    expect(page.get_by_role("alert")).to_be_visible()
    assert not serious_findings(page)

    page.goto(link)
    enter(page, "anna", PASSWORD)
    expect(page.get_by_text("Add your first photos")).to_be_visible()
    assert page.request.get("/api/v1/session").json()["user"]["is_admin"]
    assert not serious_findings(page)

    page.goto(link)
    expect(page.get_by_role("heading", name="Already set up")).to_be_visible()


def test_signing_in_leads_to_the_page_that_was_asked_for(server, member, new_page):
    page = new_page(server.url)
    page.goto("/search")
    enter(page, member.name, "not the password")
    expect(page.get_by_role("alert")).to_be_visible()

    enter(page, member.name, PASSWORD)
    expect(page.get_by_role("group", name="Canvas")).to_be_visible()

    page.get_by_role("button", name="Account").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
