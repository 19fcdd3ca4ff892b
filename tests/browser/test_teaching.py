"""Teaching, correcting and discovering in Chromium, with real photos, model and worker."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_findings
from tests.browser.conftest import new_member
from tests.samples import SUBJECTS, snapshots
from tests.shared import needs_shared

pytestmark = needs_shared
EACH = 5


@pytest.fixture(scope="module")
def member(server):
    """Has an album for each subject."""
    member = new_member(server)
    for subject in SUBJECTS:
        files = (
            (f"{subject}{n}.jpg", p.read_bytes()) for n, p in enumerate(snapshots(subject, EACH))
        )
        photos = [member.post("photos", files={"file": file}).json()["id"] for file in files]
        assert member.post("albums", json={"name": f"Our {subject}", "photos": photos}).ok
    member.wait_until_indexed()
    return member


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def draw(page, start, end):
    stage = page.locator(".photo-stage").bounding_box()
    for action, (x, y) in ((page.mouse.down, start), (page.mouse.up, end)):
        page.mouse.move(stage["x"] + x * stage["width"], stage["y"] + y * stage["height"], steps=4)
        action()


def results(page):
    return page.get_by_role("region", name="Results").locator("img")


def expect_first(page, subject, count):
    for position in range(count):
        expect(results(page).nth(position)).to_have_attribute("alt", re.compile(subject))


def test_two_boxes_make_an_icon_that_finds_more(page):
    page.goto("/")
    for name in ("snow0", "snow1"):
        page.get_by_label(f"Select {name}.jpg").dispatch_event("click")
    button(page, "More actions").click()
    button(page, "Teach an icon").click()
    page.get_by_label("What is it?").fill("Brrr")
    draw(page, (0.03, 0.6), (0.97, 0.97))
    assert not serious_findings(page)
    button(page, "Next photo").click()
    expect(page.get_by_text("Photo 2 of 2")).to_be_visible()
    draw(page, (0.03, 0.6), (0.97, 0.97))
    button(page, "Teach").click()
    expect(page.get_by_text("is in your palette, with 2 boxes")).to_be_visible()

    page.goto("/search")
    expect(button(page, "Brrr").locator("img")).to_be_visible()
    button(page, "Brrr").click()
    expect_first(page, "snow", 3)

    page.get_by_role("link", name="Your icons").click()
    page.get_by_role("link", name="Brrr").click()
    expect(button(page, "Remove box: Brrr")).to_have_count(2)
    assert not serious_findings(page)
    button(page, "Remove box: Brrr").first.click()
    expect(button(page, "Remove box: Brrr")).to_have_count(1)
    button(page, "Undo").click()
    expect(button(page, "Remove box: Brrr")).to_have_count(2)

    button(page, "Edit icon").click()
    page.get_by_label("Name").fill("Frost")
    page.get_by_label("Also counts as").select_option(label="Ground")
    page.get_by_label("Let my family use it").check()
    assert not serious_findings(page)
    button(page, "Save").click()
    expect(page.get_by_role("heading", name="Frost")).to_be_visible()
    expect(page.get_by_text("Shared with your family · Also counts as ground")).to_be_visible()

    results(page).first.click()
    button(page, "More actions").click()
    button(page, "Correct a mistake").click()
    expect(page.get_by_label("What is in the box is not").locator(":checked")).to_have_text("Frost")
    assert not serious_findings(page)
    button(page, "Correct").click()
    expect(page.get_by_role("dialog").get_by_text("Noted: this is not “Frost”")).to_be_visible()
    page.go_back()
    button(page, "Remove box: Not Frost").click()

    page.get_by_role("link", name="Your icons").click()
    button(page, "Combine").click()
    dialog = page.get_by_role("dialog", name="Combine icons")
    dialog.get_by_label("Name").fill("Winter")
    dialog.get_by_label("Frost").check()
    button(dialog, "Combine").click()
    expect(dialog.get_by_role("alert")).to_have_text("Tick at least two parts.")
    assert not serious_findings(page)
    dialog.get_by_label("Flowers").check()
    button(dialog, "Combine").click()
    expect(page.get_by_text(re.compile("Made of (Frost, Flowers|Flowers, Frost)"))).to_be_visible()
    expect_first(page, "snow", 1)


def test_a_correction_takes_a_photo_out_until_it_is_removed(page):
    search = "/search?" + urlencode({"q": json.dumps({"layout": [[{"concept": "people"}]]})})
    page.goto(search)
    wrong = page.get_by_alt_text(results(page).first.get_attribute("alt"))
    results(page).first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("w")
    page.get_by_role("dialog", name="Why this photo?").get_by_role("button", name="People").click()
    button(page, "This is not people").click()
    expect(page.get_by_text("Noted").first).to_be_visible()
    page.goto(search)
    expect(results(page).first).to_be_visible()
    expect(wrong).to_have_count(0)
    page.goto("/icons")
    button(page, "Remove box: Not people").click()
    expect(page.get_by_text("Your corrections")).to_be_hidden()
    page.goto(search)
    expect(wrong).to_be_visible()


def test_a_discovered_pattern_becomes_an_icon(phone):
    phone.goto("/icons")
    phone.get_by_role("link", name="Discover").tap()
    button(phone, "Choose albums or events").tap()
    for subject in SUBJECTS:
        phone.get_by_label(f"Our {subject}").check()
    button(phone, "Look for patterns").tap()
    pattern = phone.get_by_role("region", name="Our beach").get_by_role("article").first
    pattern.get_by_label("What do these show?").fill("Holiday")
    assert not serious_findings(phone)
    button(pattern, "Make an icon").tap()
    phone.get_by_role("link", name="Open “Holiday”").tap()
    expect(phone.get_by_role("progressbar", name="Learning")).to_be_hidden()
    expect_first(phone, "beach", 2)

    results(phone).first.tap()
    button(phone, "More like this").tap()
    with phone.expect_response(
        lambda reply: "discovered" in (reply.request.post_data or "")
    ) as ask:
        button(phone, "By discovered patterns").tap()
    assert "beach" in ask.value.json()["results"][0]["filename"]
    expect(button(phone, "By discovered patterns")).to_have_attribute("aria-pressed", "true")
