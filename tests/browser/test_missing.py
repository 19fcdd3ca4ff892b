"""Searches, icons, events and moments in Chromium, once something that they name has gone."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_findings
from tests.browser.conftest import new_member
from tests.browser.test_teaching import button, draw
from tests.samples import snapshots
from tests.shared import needs_shared

pytestmark = needs_shared
GROUND = [0.03, 0.6, 0.97, 0.97]


@pytest.fixture(scope="module")
def member(server):
    """Has `photos`, by name."""
    member = new_member(server)
    member.photos = {}
    for subject in ("snow", "beach"):
        for number, path in enumerate(snapshots(subject, 4)):
            file = f"{subject}{number}.jpg", path.read_bytes()
            member.photos[file[0][:-4]] = member.post("photos", files={"file": file}).json()["id"]
    member.wait_until_indexed()
    return member


def make(member, path, **body):
    reply = member.post(path, json=body)
    assert reply.ok, reply.text
    return reply.json().get("id")


def teach(member, name, *photos):
    boxes = [{"photo": member.photos[photo], "box": GROUND} for photo in photos]
    return make(member, "icons", name=name, examples=boxes)


def boxes(member):
    return {icon["name"]: icon["boxes"] for icon in member.get("icons").json()}


def choose(page, action, *names):
    for name in names:
        page.get_by_label(f"Select {name}.jpg").dispatch_event("click")
    button(page, "More actions").click()
    button(page, action).click()


def test_boxes_go_to_the_icon_that_was_meant(page, member):
    teach(member, "Frost", "snow0")
    page.goto("/")
    choose(page, "Teach an icon", "beach0", "beach1")
    page.get_by_label("What is it?").fill("Snad")
    button(page, "Next photo").click()
    page.get_by_label("What is it?").fill("Sand")
    button(page, "Teach").click()
    expect(page.get_by_text("“Sand” is in your palette, with 2 boxes")).to_be_visible()
    assert "Snad" not in boxes(member)

    page.get_by_role("link", name="Search").first.click()
    page.get_by_role("link", name="Your icons").click()
    page.get_by_role("link", name="Frost").click()
    choose(page, "Teach an icon", "snow0")
    expect(page.get_by_label("What is it?")).to_have_value("Frost")
    draw(page, (0.05, 0.05), (0.5, 0.5))
    button(page, "Teach").click()
    expect(button(page, "Remove box: Frost")).to_have_count(2)


def test_a_saved_search_is_warned_about_paused_restored_and_edited(page, phone, member):
    icon = teach(member, "Drift", "snow1")
    whole = make(member, "icons", name="Winter", parts=[icon, "sky"])
    search = {"layout": [[{"icon": icon}]]}
    album = make(member, "saved-searches", name="Drifts", search=search)
    page.goto(f"/icons/{icon}")
    button(page, "Delete icon").click()
    warning = page.get_by_role("dialog", name="Delete “Drift”?")
    expect(warning).to_contain_text(re.compile("saved search “Drifts”.*icon “Winter”"))
    button(warning, "Delete icon").click()
    expect(page.get_by_text("Deleted “Drift”")).to_be_visible()

    phone.goto(f"/icons/{whole}")
    expect(phone.get_by_text("Its part “Drift” was deleted.")).to_be_visible()
    button(phone, "Edit icon").tap()
    phone.get_by_label("Drift (deleted)").uncheck()
    phone.get_by_label("Flowers").check()
    button(phone, "Save").tap()
    expect(phone.get_by_text("Made of Sky, Flowers")).to_be_visible()

    page.goto("/search?" + urlencode({"q": json.dumps(search)}))
    expect(page.get_by_text("The icon “Drift” was deleted.")).to_be_visible()
    expect(page.get_by_text(icon)).to_have_count(0)

    phone.goto(f"/albums/{album}")
    expect(phone.get_by_text("Not updating")).to_be_visible()
    expect(phone.get_by_text("The icon “Drift” was deleted.")).to_be_visible()
    assert not serious_findings(phone)
    button(phone, "Restore “Drift”").tap()
    expect(phone.get_by_text("Updates itself")).to_be_visible()

    page.goto(f"/albums/{album}")
    button(page, "Album options").click()
    button(page, "Edit its search").click()
    expect(page.get_by_text("You are editing the search of “Drifts”.")).to_be_visible()
    button(page, "Sky").click()
    expect(page).to_have_url(re.compile("sky"))
    phone.goto(page.url)
    expect(button(phone, "Save changes")).to_be_visible()
    button(page, "Save changes").click()
    expect(page.get_by_role("heading", name="Drifts")).to_be_visible()
    (terms,) = member.get(f"albums/{album}/search").json()["layout"]
    assert [term.get("icon") or term["concept"] for term in terms] == [icon, "sky"]


def test_an_example_in_the_trash_still_teaches_but_does_not_show(page, member):
    photo = member.photos["beach3"]
    icon = teach(member, "Dune", "beach3")
    event = make(member, "events", name="Seaside", examples=[photo])
    page.goto("/")
    page.get_by_label("Select beach3.jpg").dispatch_event("click")
    page.keyboard.press("Delete")
    warning = page.get_by_role("dialog", name="Move 1 photo to the trash?")
    expect(warning).to_contain_text(re.compile("icon “Dune”.*event “Seaside”"))
    button(warning, "Move to trash").click()
    expect(page.get_by_text("Moved 1 photo to the trash")).to_be_visible()
    like_it = "/search?" + urlencode({"q": json.dumps({"examples": [photo]})})
    for address, said in {
        f"/icons/{icon}": "It has 1 box on photos in the trash",
        like_it: "Like a photo in the trash",
        f"/explore/{event}": "1 of your examples is hidden or in the trash",
    }.items():
        page.goto(address)
        expect(page.get_by_text(said)).to_be_visible()
        expect(page.locator(f'img[src*="{photo}"]')).to_have_count(0)
    expect(page.get_by_alt_text("beach0.jpg")).to_be_visible()


def test_a_moment_follows_its_photos_to_a_new_date(page, member):
    names = [f"snow{number}" for number in range(4)]
    make(
        member, "edits", ids=[member.photos[name] for name in names], taken_local="2003-02-01T12:00"
    )
    page.goto("/moments/2003-02-01T00:00:00/2003-02-02T00:00:00?show=all")
    choose(page, "Edit date and time", *names)
    dialog = page.get_by_role("dialog")
    dialog.locator("input[type^=date]").first.fill("2004-06-07T09:00")
    dialog.locator("[type=submit]").click()
    expect(page).to_have_url(re.compile("/moments/2004-06-07"))
    expect(page.get_by_role("heading", name="June 7, 2004")).to_be_visible()
    expect(page.get_by_alt_text("snow")).to_have_count(4)
