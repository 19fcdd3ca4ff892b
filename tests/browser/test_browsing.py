import io
import re
import wave
from datetime import date

import pytest
from playwright.sync_api import expect

from evaluation.library import scratch_library
from tests.browser.accessibility import serious_findings
from tests.browser.conftest import DESKTOP, PHONE, new_member, sign_in
from tests.pictures import picture

TODAY = date.today()
PARIS, LODZ = {"lat": 48.8584, "lon": 2.2945}, {"lat": 51.77, "lon": 19.46}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """On `classic` features, which index these pictures at almost no cost."""
    with scratch_library(tmp_path_factory.mktemp("browsing")) as library:
        yield library.start()


def add(member, name, content, **change):
    photo = member.post("photos", files={"file": (name, content)}).json()
    assert member.patch(f"photos/{photo['id']}", json=change).ok
    return photo["id"]


@pytest.fixture(scope="module")
def member(server):
    """An outing in Paris on this day of 2016, two photos in Łódź, and two sizes of one picture."""
    member = new_member(server)
    for n in range(5):
        content = picture(n, taken=f"2016:{TODAY:%m:%d} 10:0{n}:00")
        add(member, f"paris{n}.jpg", content, **PARIS, people=["Zoë"], favourite=n == 0)
    for n in range(2):
        add(member, f"lodz{n}.jpg", picture(10 + n, taken=f"2012:05:05 1{n}:00:00"), **LODZ)
    add(member, "large.jpg", picture(20, (900, 600), taken="2010:01:01 12:00:00"))
    add(member, "small.jpg", picture(20, (450, 300), taken="2010:02:02 12:00:00"))
    member.wait_until_indexed()
    return member


def tile(page, name):
    return page.get_by_role("link", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).filter(visible=True).last


def select(page, *names):
    for name in names:
        tile(page, name).press("Space")


def choose(page, action):
    button(page, "More actions").click()
    button(page, action).click()


def test_the_information_panel_edits_a_photo(page, member):
    photo_id = add(member, "scan.jpg", picture(30))
    page.goto(f"/?photo={photo_id}")
    button(page, "Information").click()
    panel = page.get_by_role("complementary")
    panel.get_by_label("Caption").fill("Gran's <b>garden</b>")
    page.keyboard.press("Enter")
    button(page, "4 stars").click()
    for opener, label, text, shown in [
        ("Edit date and time", "Date and time", "1975-06-01T08:30", "June 1, 1975"),
        ("Add keywords", "Keywords", "roses, été", "été"),
        ("Tag people", "Name", "Gran", "Gran"),
    ]:
        button(panel, opener).click()
        page.get_by_label(label, exact=True).fill(text)
        page.keyboard.press("Enter")
        expect(panel.get_by_text(shown, exact=True)).to_be_visible()
    button(panel, "Edit place").click()
    page.get_by_label("Town or coordinates").fill("tromso")
    page.get_by_role("button", name="Tromsø").first.click()
    expect(panel).to_contain_text("Norway")
    button(page, "Favourite").click()
    expect(button(page, "Favourite")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("r")
    expect(panel).to_contain_text("64 × 96")
    assert not serious_findings(page)
    button(page, "Undo").click()
    expect(panel).to_contain_text("96 × 64")

    saved = member.get(f"photos/{photo_id}").json()
    assert (saved["caption"], saved["rating"]) == ("Gran's <b>garden</b>", 4)
    assert (saved["taken_local"], saved["keywords"]) == ("1975-06-01T08:30:00", ["roses", "été"])
    member.delete(f"photos/{photo_id}")


def test_many_dates_shift_together_and_back(page, member):
    def times():
        found = member.post("search", json={"place": "lodz"}).json()["results"]
        return [photo["taken_local"] for photo in found]

    page.goto("/places")
    page.get_by_label("Find a place").fill("LODZ")
    page.get_by_role("link", name=re.compile("^Łódź, ")).first.click()
    expect(page.get_by_role("heading", name="May 2012")).to_be_visible()
    select(page, "lodz0.jpg", "lodz1.jpg")
    choose(page, "Edit date and time")
    page.get_by_label("Date and time of the earliest photo").fill("2013-12-31T23:30")
    assert not serious_findings(page)
    button(page, "Save").click()
    expect(page.get_by_role("heading", name="January 2014")).to_be_visible()
    assert times() == ["2014-01-01T00:30:00", "2013-12-31T23:30:00"]
    button(page, "Undo").click()
    expect(page.get_by_role("heading", name="May 2012")).to_be_visible()
    assert times() == ["2012-05-05T11:00:00", "2012-05-05T10:00:00"]


def test_the_map_zooms_to_a_cluster_and_asks_no_other_host(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/places")
    expect(page.locator(".map-land")).to_be_visible()
    expect(page.locator(".tile")).to_have_count(7)
    page.get_by_role("button", name="5 photos near Paris").click()
    expect(page.locator(".tile")).to_have_count(5)
    page.reload()
    expect(page.locator(".map-town").get_by_text("Paris", exact=True)).to_be_visible()
    expect(page.locator(".tile")).to_have_count(5)
    assert all(url.startswith((server.url, "data:")) for url in asked)


def test_a_person_is_tagged_renamed_and_merged(page):
    page.goto("/places/photos?place=Poland")
    select(page, "lodz0.jpg")
    choose(page, "Tag people")
    page.get_by_label("Name").fill("Zo")
    button(page, "Tag").click()
    page.get_by_role("link", name="People").click()
    page.get_by_role("link", name="Zo 1 photo").click()
    button(page, "Rename").click()
    page.get_by_label("Name", exact=True).fill("Zozo")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Zozo")).to_be_visible()
    button(page, "Merge").click()
    page.get_by_label("is the same person as").select_option(label="Zoë")
    button(page.get_by_role("dialog"), "Merge").click()
    expect(page.get_by_role("heading", name="Zoë")).to_be_visible()
    expect(page.get_by_text("6 photos")).to_be_visible()


def test_a_moment_plays_as_a_slideshow_with_music(phone):
    with wave.open(silence := io.BytesIO(), "wb") as track:
        track.setparams((1, 2, 8000, 0, "NONE", ""))
        track.writeframes(bytes(16000 * 60))
    phone.goto("/")
    phone.get_by_role("link", name=f"On this day {TODAY.year - 2016} years ago").tap()
    expect(phone.get_by_role("heading", name="Paris")).to_be_visible()
    expect(phone.locator(".tile")).to_have_count(3)
    assert not serious_findings(phone)
    button(phone, "All photos").tap()
    expect(phone.locator(".tile")).to_have_count(5)
    button(phone, "Slideshow").tap()
    show = phone.get_by_role("dialog", name="Slideshow")
    show.get_by_label("Seconds a photo").select_option("2")
    with phone.expect_file_chooser() as chooser:
        button(show, "Add music").tap()
    chooser.value.set_files(
        {"name": "a.wav", "mimeType": "audio/wav", "buffer": silence.getvalue()}
    )
    expect(show.locator("audio")).not_to_have_js_property("currentTime", 0)
    expect(show.get_by_alt_text("paris3.jpg")).to_be_visible()
    button(show, "Pause").tap()
    expect(show.locator("audio")).to_have_js_property("paused", True)
    assert not serious_findings(phone)
    phone.go_back()
    expect(show).to_have_count(0)
    expect(phone.get_by_role("heading", name="Paris")).to_be_visible()


def test_duplicates_are_merged_or_kept_and_either_is_undone(page):
    page.goto("/duplicates")
    for decision in ("Keep 1, trash 1", "Not duplicates"):
        expect(page.get_by_label("Keep large.jpg")).to_be_checked()
        button(page, decision).click()
        expect(page.get_by_text("Nothing to review")).to_be_visible()
        button(page, "Undo").click()
    expect(page.get_by_label("Keep small.jpg")).not_to_be_checked()


@pytest.mark.parametrize(("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_every_page_of_the_navigation_is_accessible_and_fits(
    new_page, server, member, device, scheme
):
    page = sign_in(new_page(server.url, device, color_scheme=scheme), member.name)
    page.goto("/")
    expect(tile(page, "paris0.jpg")).to_be_visible()
    links = page.locator(".sidebar a, .app-header .menu a")
    addresses = {link.get_attribute("href") for link in links.all()}
    assert {"/", "/favourites", "/people", "/places", "/moments", "/duplicates"} <= addresses
    problems = {}
    for address in sorted(a for a in addresses if not a.startswith("/api/")):
        page.goto(address)
        expect(page.locator("main h1")).to_be_attached()
        expect(page.locator("main .loading, main [aria-busy=true]")).to_have_count(0)
        width = page.evaluate("document.documentElement.scrollWidth")
        if findings := serious_findings(page) or width > device["viewport"]["width"]:
            problems[address] = findings, width
    assert not problems
