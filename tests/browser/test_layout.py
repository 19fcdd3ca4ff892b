import json
from urllib.parse import parse_qs, urlencode, urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import serious_findings
from tests.browser.conftest import PHONE, new_member, sign_in
from tests.browser.gestures import swipe
from tests.shared import PHOTOS, needs_shared

SKY, WATER, BUILDING = 0, 4, 5


@pytest.fixture(scope="module")
def member(server):
    return new_member(server)


def scenes(fit):
    """The three photos whose public label maps fit best."""
    maps = {path.stem: np.array(Image.open(path)) for path in PHOTOS.glob("regions/labels/*")}
    best = sorted(sorted(maps), key=lambda name: -fit(*np.array_split(maps[name], 3)))[:3]
    return [next(PHOTOS.glob(f"regions/images/{name}.*")) for name in best]


def layout_of(page):
    query = parse_qs(urlsplit(page.evaluate("location.href")).query).get("q", ["{}"])
    return json.loads(query[0]).get("layout", [])


def icon(page, name):
    return page.locator(".palette").get_by_role("button", name=name, exact=True)


def on_canvas(page, x, y):
    box = page.get_by_role("group", name="Canvas").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    if release:
        page.mouse.up()


def expect_results(page, names):
    images = page.locator(".results img")
    expect(images).to_have_count(len(names))
    for position, name in enumerate(names):
        expect(images.nth(position)).to_have_attribute("alt", name)


@needs_shared
def test_dragged_icons_find_uploaded_photos_in_order(page, member):
    shores = scenes(lambda top, _, bottom: min((top == SKY).mean(), (bottom == WATER).mean()))
    streets = scenes(lambda top, middle, _: (top == BUILDING).mean() + (middle == BUILDING).mean())
    page.goto("/")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose photos").click()
    chooser.value.set_files(shores + streets)
    expect(page.get_by_text("6 added")).to_be_visible()
    member.wait_until_indexed()

    page.get_by_role("link", name="Search", exact=True).click()
    drag(page, centre(icon(page, "Sky")), on_canvas(page, 0.5, 0.1), release=False)
    expect(page.locator(".results img").first).to_be_visible()
    page.mouse.up()
    drag(page, centre(icon(page, "Water")), on_canvas(page, 0.5, 0.9))
    layout = layout_of(page)
    assert layout == [
        [{"concept": "sky", "box": [0, 0, 1, 0.35]}, {"concept": "water", "box": [0, 0.65, 1, 1]}]
    ]

    ranked = member.post("search", json={"layout": layout}).json()["results"]
    names = [result["filename"] for result in ranked]
    assert sorted(names) == sorted(path.name for path in shores)
    expect_results(page, names)
    assert not serious_findings(page)

    page.reload()
    expect_results(page, names)

    drag(page, on_canvas(page, 0.2, 0.85), on_canvas(page, 0.2, 0.1), release=False)
    expect(page.get_by_text("No photos match")).to_be_visible()
    page.keyboard.press("Escape")
    expect_results(page, names)


def test_the_keyboard_alone_edits_a_layout_and_undoes_it(page):
    page.goto("/search")
    icon(page, "Sky").press("Enter")
    expect(page.locator(".term")).to_be_focused()
    for key in ("ArrowDown", "Shift+ArrowLeft", "n"):
        page.keyboard.press(key)
    edited = [[{"concept": "sky", "box": [0, 0.05, 0.95, 0.4], "not": True}]]
    assert layout_of(page) == edited

    page.keyboard.press("Delete")
    assert layout_of(page) == []
    page.keyboard.press("Control+z")
    assert layout_of(page) == edited
    page.keyboard.press("Control+z")
    assert "not" not in layout_of(page)[0][0]
    page.keyboard.press("Control+Shift+z")
    assert layout_of(page) == edited


def test_canvases_join_by_or_and_the_grid_snaps(page):
    page.goto("/search")
    page.get_by_role("button", name="By the water").click()
    page.get_by_role("button", name="Or", exact=True).click()
    page.get_by_role("button", name="3×3 grid").click()
    drag(page, centre(icon(page, "People")), on_canvas(page, 0.1, 0.5))
    drag(page, centre(page.locator("[data-edges=se]")), on_canvas(page, 0.6, 0.95))
    first, second = layout_of(page)
    assert [term["concept"] for term in first] == ["sky", "water"]
    assert second == [{"concept": "people", "box": [0, 0.333, 0.667, 1]}]

    page.get_by_role("button", name="Remove this layout").click()
    assert layout_of(page) == [first]
    page.go_back()
    expect(page.get_by_role("button", name="Layout 2")).to_be_visible()


def test_a_finger_places_moves_and_removes_a_box(new_page, server, member):
    phone = sign_in(new_page(server.url, PHONE, color_scheme="dark"), member.name)
    phone.goto("/search")
    swipe(phone, centre(icon(phone, "Person")), on_canvas(phone, 0.4, 0.5))
    expect(phone.get_by_role("button", name="Remove", exact=True)).to_be_visible()
    swipe(phone, centre(phone.locator(".term")), on_canvas(phone, 0.95, 0.95))
    assert layout_of(phone) == [[{"concept": "people/figure", "box": [0.5, 0.5, 1, 1]}]]
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert not serious_findings(phone)

    phone.get_by_role("button", name="Remove", exact=True).tap()
    icon(phone, "Sky").tap()
    expect(phone.locator(".term")).to_have_text(["Sky"])


def test_a_damaged_address_leaves_a_working_canvas(page):
    for text in ('{"layout":[[{"conc', '{"layout":[7,[null,{"concept":"sky","box":"top"}]]}'):
        page.goto(f"/search?{urlencode({'q': text})}")
        expect(page.get_by_text("Drag icons here")).to_be_visible()

    page.goto("/search?" + urlencode({"q": '{"layout":[[{"concept":"skye"}]]}'}))
    expect(page.get_by_role("alert")).to_contain_text("skye")
