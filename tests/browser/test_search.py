"""Words, examples, events and filters in Chromium, on real photos and the real model."""

import base64
import json
import re
from urllib.parse import parse_qs, urlencode, urlsplit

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
    """Their photos are named for what they show, in a way that no search for it matches."""
    member = new_member(server)
    member.photos = {}
    for subject in SUBJECTS:
        for number, path in enumerate(snapshots(subject, EACH)):
            file = (f"x{subject}{number}.jpg", path.read_bytes())
            member.photos[f"{subject}{number}"] = member.post(
                "photos", files={"file": file}
            ).json()["id"]
    member.wait_until_indexed()
    return member


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def query_of(page):
    return json.loads(parse_qs(urlsplit(page.evaluate("location.href")).query).get("q", ["{}"])[0])


def open_search(page, **query):
    page.goto("/search?" + urlencode({"q": json.dumps(query)}))


def expect_first(page, subject, count=3):
    for position in range(count):
        image = page.locator(".results img").nth(position)
        expect(image).to_have_attribute("alt", re.compile(f"x{subject}"))


def type_search(page, text):
    box = page.get_by_role("combobox", name="Search your photos")
    box.fill(text)
    box.press("Enter")


def select(page, *names):
    for name in names:
        page.get_by_label(f"Select x{name}.jpg").dispatch_event("click")


def act(page, within, name):
    """Runs an action, whether it has a button or a line in the menu."""
    expect(button(page.locator(within), "More actions")).to_be_visible()
    if not button(page.locator(within), name).is_visible():
        button(page.locator(within), "More actions").click()
    button(page.locator(within), name).click()


def test_words_and_filters_are_chips_that_can_be_removed(page):
    page.goto("/")
    type_search(page, "snow")
    expect_first(page, "snow")
    assert serious_findings(page) == []
    button(page, "Filter").click()
    button(page, "Only videos").click()
    expect(page.get_by_role("heading", name="No photos match")).to_be_visible()
    button(page, "Remove Videos").click()
    button(page, "Newest first").click()
    assert query_of(page) == {"text": "snow", "order": "date"}
    button(page, "Filter").click()
    button(page, "Dates").click()
    page.get_by_label("To", exact=True).fill("1990-01-01")
    button(page, "Apply").click()
    expect(page.get_by_role("heading", name="No photos match")).to_be_visible()
    page.go_back()
    expect_first(page, "snow")
    type_search(page, "giraffe")
    expect(page.get_by_role("heading", name="No photos match")).to_be_visible()


def test_a_suggested_event_is_chosen_by_keyboard(page):
    page.goto("/")
    expect(page.get_by_role("combobox")).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("BEA")
    expect(page.get_by_role("option", name="Beach Event")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(button(page, "Remove Beach")).to_be_visible()
    expect_first(page, "beach")


def test_a_word_becomes_an_icon_and_explains_its_match(page):
    page.goto("/search")
    page.get_by_label("Any word as an icon").fill("bicycle")
    page.keyboard.press("Enter")
    expect_first(page, "bicycle")
    page.locator(".results img").first.click()
    act(page, ".viewer", "Why this photo?")
    why = page.get_by_role("dialog", name="Why this photo?")
    why.get_by_role("button", name=re.compile(r"bicycle \d+%")).click()
    expect(why.locator(".heat > span")).to_have_count(49)
    assert serious_findings(page) == []


def test_more_like_these_then_not_this(page):
    page.goto("/")
    select(page, "snow0", "snow1")
    act(page, ".selection-bar", "More like these")
    expect_first(page, "snow", 4)
    select(page, "snow2")
    act(page, ".selection-bar", "Not this")
    expect(page.locator(".results").get_by_alt_text("xsnow2.jpg")).to_have_count(0)
    expect(button(page, "Remove 1 photo left out")).to_be_visible()
    button(page, "Same layout").click()
    assert query_of(page)["similar"] == "layout"
    expect_first(page, "snow", 2)


def test_a_drawn_box_and_a_photos_layout_become_searches(page, member):
    page.goto(f"/?photo={member.photos['bicycle0']}")
    act(page, ".viewer", "Search for a part of this photo")
    stage = page.locator(".photo-stage").bounding_box()
    page.mouse.move(stage["x"] + 0.1 * stage["width"], stage["y"] + 0.2 * stage["height"])
    page.mouse.down()
    page.mouse.move(stage["x"] + 0.9 * stage["width"], stage["y"] + 0.95 * stage["height"], steps=3)
    page.mouse.up()
    button(page, "Find more of this").click()
    expect_first(page, "bicycle", 2)
    assert query_of(page)["region"]["box"] == pytest.approx([0.1, 0.2, 0.9, 0.95], abs=0.02)

    page.goto(f"/?photo={member.photos['beach0']}")
    act(page, ".viewer", "Use this photo's layout")
    expect(page.locator(".layout-editor .term").first).to_be_visible()
    expect(page.locator(".results").get_by_alt_text("xbeach0.jpg")).to_be_visible()


def test_a_dropped_picture_is_searched_for_and_not_kept(page, member):
    before = member.get("status").json()["photos"]
    open_search(page, min_score=0)
    expect(button(page, "Filter")).to_be_visible()
    page.evaluate(
        """data => {
            const dataTransfer = new DataTransfer();
            const bytes = Uint8Array.from(atob(data), c => c.charCodeAt(0));
            dataTransfer.items.add(new File([bytes], "new.jpg", {type: "image/jpeg"}));
            dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));
        }""",
        base64.b64encode(snapshots("snow", EACH + 1)[-1].read_bytes()).decode(),
    )
    expect(button(page, "Remove Like your picture")).to_be_visible()
    expect_first(page, "snow")
    page.reload()
    expect_first(page, "snow")
    assert member.get("status").json()["photos"] == before


def test_an_event_is_made_from_a_selection_reviewed_and_rearranged(page):
    page.goto("/")
    select(page, "snow0", "snow1")
    act(page, ".selection-bar", "Add to an event")
    page.get_by_role("textbox", name="Name").fill("Uncle Bo's")
    button(page, "Create “Uncle Bo's”").click()
    expect(page.get_by_text("Added 2 photos to Uncle Bo's")).to_be_visible()
    page.get_by_role("link", name="Explore").first.click()
    card = page.get_by_role("link", name=re.compile(r"Uncle Bo's \d+ photos"))
    expect(card).to_be_visible()
    assert serious_findings(page) == []
    card.click()
    expect_first(page, "snow")

    page.get_by_role("link", name="Teach it").click()
    expect(page.locator(".question img")).to_have_attribute("alt", re.compile("xsnow"))
    for key, counts in [("y", (3, 0)), ("n", (3, 1)), ("z", (3, 0))]:
        page.keyboard.press(key)
        expect(page.get_by_text("{} confirmed, {} rejected".format(*counts))).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_role("link", name="Done").click()

    button(page, "Event actions").click()
    button(page, "Rename").click()
    page.get_by_role("textbox", name="Name").fill("Winter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Winter")).to_be_visible()
    button(page, "Event actions").click()
    button(page, "Move").click()
    button(page, "Visits").click()
    expect(page.locator(".crumbs")).to_contain_text("Visits")
    button(page, "Event actions").click()
    button(page, "Delete event").click()
    page.locator(".toast", has_text="Deleted Winter").get_by_role("button", name="Undo").click()
    expect(page.get_by_role("link", name=re.compile(r"Winter \d+ photos"))).to_be_visible()


def test_an_upload_is_labelled_as_it_arrives(page, member):
    page.goto("/")
    button(page, "Upload").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Photos and videos").click()
    chooser.value.set_files(snapshots("beach", EACH + 1)[-1])
    button(page.locator(".upload-panel"), "Add to an event").click()
    with page.expect_response("**/labels"):
        page.get_by_role("button", name=re.compile("^Wedding")).click()
    wedding = next(event for event in member.get("events").json() if event["name"] == "Wedding")
    assert wedding["confirmed"] == 1


def test_exploring_and_teaching_by_touch(phone):
    phone.goto("/explore")
    phone.get_by_role("link", name=re.compile(r"^Beach \d+ photos")).tap()
    expect(phone.get_by_text("What it has learned")).to_be_visible()
    phone.get_by_role("link", name="Teach it").tap()
    yes = phone.get_by_role("button", name="Yes")
    expect(yes).to_be_in_viewport(ratio=1)
    yes.tap()
    expect(phone.get_by_text("1 confirmed")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_mangled_address_gets_a_message(page):
    open_search(page, examples=5, people="x", taken_from="soon", text=["a"], region=7)
    expect(page.get_by_role("alert")).to_be_visible()
