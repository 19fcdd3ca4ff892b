import re

import pytest
from playwright.sync_api import expect

from evaluation.library import scratch_library
from tests.browser.accessibility import serious_findings
from tests.browser.conftest import DESKTOP, PHONE, new_member, sign_in
from tests.browser.gestures import swipe
from tests.pictures import picture

# Newest first. The first day ends just before midnight, where any time zone would move it.
DATES = [f"2021:03:31 23:5{minute}:00" for minute in (9, 8, 7)] + [
    f"{year}:{month:02}:01 00:05:00" for year in (2020, 2019, 1919) for month in range(12, 0, -1)
]
NAMES = [f"{number}.jpg" for number in range(len(DATES))]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """On `classic` features, which index these pictures at almost no cost."""
    with scratch_library(tmp_path_factory.mktemp("dates")) as library:
        yield library.start()


@pytest.fixture(scope="module")
def member(server):
    member = new_member(server)
    for seed, (name, taken) in enumerate(zip(NAMES, DATES, strict=True)):
        assert member.post("photos", files={"file": (name, picture(seed, taken=taken))}).ok
    return member


def tile(page, name):
    return page.get_by_role("link", name=name, exact=True)


def viewer(page, name):
    return page.get_by_role("dialog", name=name, exact=True)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_days_are_those_of_the_camera_in_any_time_zone(new_page, server, member, zone):
    page = sign_in(new_page(server.url, DESKTOP, timezone_id=zone, locale="en-US"), member.name)
    page.goto("/")
    expect(page.locator(".day").nth(0)).to_have_text("Wed, Mar 31")
    expect(page.locator(".day").nth(1)).to_have_text("Tue, Dec 1")


def test_a_range_includes_months_that_the_scrubber_skipped(page):
    page.goto("/")
    page.get_by_role("button", name="select all of March 31, 2021").click()
    expect(page.get_by_text("3 selected")).to_be_visible()
    assert not serious_findings(page)
    page.keyboard.press("Escape")

    tile(page, NAMES[1]).press("Space")
    page.get_by_role("slider", name="Jump to a date").press("End")
    expect(page.get_by_role("heading", name="January 1919")).to_be_in_viewport()
    tile(page, NAMES[-1]).click(modifiers=["Shift"])
    expect(page.get_by_text(f"{len(NAMES) - 1} selected")).to_be_visible()
    assert page.locator(".tile").count() < len(NAMES) / 2


def test_the_viewer_steps_by_keys_and_back_closes_it(page):
    page.goto("/")
    tile(page, NAMES[0]).press("ArrowRight")
    page.keyboard.press("Enter")
    for name in NAMES[1:12]:
        expect(viewer(page, name).get_by_label("Next photo")).to_be_visible()
        page.keyboard.press("ArrowRight")
    page.keyboard.press("i")
    expect(page.get_by_role("complementary")).to_contain_text("March 1, 2020")
    assert not serious_findings(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_bytes() == picture(12, taken=DATES[12])

    page.go_back()
    expect(tile(page, NAMES[12])).to_be_focused()
    expect(tile(page, NAMES[12])).to_be_in_viewport()


def test_a_photo_far_down_opens_from_its_address(page, member):
    far = member.post("search", json={}).json()["results"][30]
    page.goto(f"/?photo={far['id']}")
    viewer(page, NAMES[30]).get_by_label("Previous photo").click()
    expect(viewer(page, NAMES[29])).to_be_visible()
    page.keyboard.press("Escape")
    expect(tile(page, NAMES[29])).to_be_in_viewport()
    expect(page).not_to_have_url(re.compile("photo="))


def test_deleting_in_the_viewer_moves_on_and_can_be_undone(page):
    page.goto("/")
    tile(page, NAMES[0]).click()
    page.get_by_role("button", name="Move to trash").click()
    expect(viewer(page, NAMES[1])).to_be_visible()
    expect(page.locator(f".tile [alt='{NAMES[0]}']")).to_have_count(0)

    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Back", exact=True).click()
    expect(tile(page, NAMES[0])).to_be_visible()


def test_a_phone_swipes_in_the_viewer_and_selects_by_holding(new_page, server, member):
    phone = sign_in(new_page(server.url, PHONE, color_scheme="dark"), member.name)
    phone.goto("/")
    tile(phone, NAMES[0]).tap()
    expect(viewer(phone, NAMES[0]).get_by_alt_text(NAMES[0])).to_be_visible()
    swipe(phone, (360, 420), (20, 420))
    viewer(phone, NAMES[1]).get_by_role("button", name="Back", exact=True).tap()
    expect(phone.get_by_role("dialog")).to_have_count(0)

    box = tile(phone, NAMES[0]).bounding_box()
    held = {"x": box["x"] + 60, "y": box["y"] + 60, "duration": 900, "gestureSourceType": "touch"}
    phone.context.new_cdp_session(phone).send("Input.synthesizeTapGesture", held)
    tile(phone, NAMES[2]).tap()
    expect(phone.get_by_text("2 selected")).to_be_visible()
    assert not serious_findings(phone)


def test_a_selection_is_deleted_and_brought_back_by_keyboard(page):
    page.goto("/")
    tile(page, NAMES[0]).press("Space")
    for key in ("ArrowRight", "ArrowRight", "Shift+Space"):
        page.keyboard.press(key)
    expect(page.get_by_text("3 selected")).to_be_visible()
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_label("Clear selection")).to_be_focused()

    page.keyboard.press("Delete")
    expect(page.get_by_text("Moved 3 photos to the trash")).to_be_visible()
    expect(page.get_by_role("heading", name="March 2021")).to_have_count(0)
    page.keyboard.press("Control+z")
    for name in NAMES[:3]:
        expect(tile(page, name)).to_be_visible()
