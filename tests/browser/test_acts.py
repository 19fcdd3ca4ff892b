"""An act happens once, and reaches only the photos that it was begun on."""

import json
import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from evaluation.library import scratch_library, wait_until
from tests.browser.test_browsing import add, button, choose, select, tile
from tests.browser.test_layout import centre, icon, layout_of
from tests.pictures import picture


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with scratch_library(tmp_path_factory.mktemp("acts")) as library:
        yield library.start()


@pytest.fixture
def photos(member):
    """Their ids, newest first."""
    days = [picture(n, taken=f"2020:01:0{9 - n} 12:00:00") for n in range(3)]
    return [add(member, f"{n}.jpg", content) for n, content in enumerate(days)]


def facts(member, photos, name):
    return [member.get(f"photos/{photo}").json()[name] for photo in photos]


def click_twice(page, target, between):
    """A double click so slow, or a server so quick, that the page changes between its halves."""
    page.mouse.move(*centre(target))
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        between()


def posts_of(page):
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    return lambda path: sum(url.endswith(path) for url in sent)


def test_a_double_click_merges_one_group(page, member):
    for n in range(2):
        for size in ((900, 600), (450, 300)):
            add(member, f"{n}-{size[0]}.jpg", picture(n, size))
    posts = posts_of(page)
    page.goto("/duplicates")
    keep = page.get_by_role("button", name="Keep 1, trash 1")
    click_twice(page, keep.first, lambda: expect(keep).to_have_count(1))
    button(page, "Undo").click()
    expect(keep).to_have_count(2)
    assert posts("/merge") == 1


def test_a_double_click_a_double_tap_and_a_held_key_each_answer_once(page, phone, member, photos):
    event = member.post("events", json={"name": "Sailing", "examples": photos[:1]}).json()["id"]
    for n in range(3, 9):
        add(member, f"{n}.jpg", picture(n))
    member.wait_until_indexed()

    def hold_enter(yes):
        yes.focus()
        for _ in range(3):
            page.keyboard.down("Enter")
        page.keyboard.up("Enter")

    def tap_twice(yes):
        devtools, (x, y) = phone.context.new_cdp_session(phone), centre(yes)
        start = phone.evaluate("Date.now() / 1000")
        for step, points in enumerate([[{"x": x, "y": y}], []] * 2):
            touch = {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
            devtools.send("Input.dispatchTouchEvent", touch | {"timestamp": start + step * 0.06})

    presses = [(page, lambda yes: yes.dblclick()), (page, hold_enter), (phone, tap_twice)]
    for confirmed, (screen, press) in enumerate(presses, 2):
        screen.goto(f"/explore/{event}/review")
        yes = screen.get_by_role("button", name="Yes")
        expect(yes).to_be_enabled()
        press(yes)
        expect(screen.get_by_text(f"{confirmed} confirmed")).to_be_visible()
        expect(screen.locator(".review")).to_have_attribute("aria-busy", "false")
        assert member.get(f"events/{event}").json()["confirmed"] == confirmed


def test_the_viewers_arrows_still_step_with_each_click(page, photos):
    page.goto("/")
    tile(page, "0.jpg").click()
    button(page, "Next photo").dblclick()
    expect(page.get_by_role("dialog", name="2.jpg")).to_be_visible()


def test_a_second_turn_counts_while_the_first_is_on_its_way(page, member, photos):
    page.goto("/")
    tile(page, "0.jpg").click()
    expect(button(page, "Information")).to_be_visible()
    held = []
    page.route("**/edits", lambda route: held.append(route))
    for _ in range(2):
        with page.expect_request("**/edits"):
            page.keyboard.press("r")
    page.unroute_all()
    expect(page.get_by_role("dialog").get_by_text("Rotated")).to_have_count(2)
    assert facts(member, photos, "rotation") == [180, 0, 0]


def test_a_held_enter_teaches_from_no_photo_unseen(page, photos):
    page.goto("/")
    select(page, "0.jpg", "1.jpg", "2.jpg")
    choose(page, "Teach an icon")
    page.get_by_label("What is it?").fill("Kite")
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.get_by_text("Photo 2 of 3")).to_be_visible()


def open_caption(page):
    page.goto("/")
    tile(page, "0.jpg").click()
    button(page, "Information").click()
    page.get_by_label("Caption").click()
    return page.get_by_label("Caption")


def test_a_caption_stays_with_its_photo_on_a_slow_connection(page, member, photos):
    caption, held = open_caption(page), []
    page.keyboard.type("First")
    page.route(f"**/photos/{photos[1]}", lambda route: held.append(route))
    with page.expect_request(f"**/photos/{photos[1]}"):
        button(page, "Next photo").click()
    expect(page.get_by_role("dialog").get_by_text("Caption saved")).to_be_visible()
    expect(caption).to_have_count(0)
    page.unroute_all()
    caption.fill("Second")
    with page.expect_response("**/edits"):
        page.keyboard.press("Enter")
    assert facts(member, photos, "caption") == ["First", "Second", None]


def test_typing_does_not_turn_into_shortcuts_when_its_photo_leaves(page, member, photos):
    caption, held, posts = open_caption(page), [], posts_of(page)
    page.route("**/edits", lambda route: held.append(route))
    with page.expect_request("**/edits"):
        button(page, "Move to trash").click()
    caption.press_sequentially("Ou")
    page.unroute_all()
    expect(page.get_by_role("dialog", name="1.jpg")).to_be_visible()
    page.keyboard.type("r friends")
    expect(caption).to_have_value("")
    assert (posts("/favourites"), posts("/edits")) == (0, 2)
    wait_until(lambda: any(facts(member, photos, "caption")), 30)
    assert facts(member, photos, "caption") == ["Ou", None, None]


def test_a_caption_that_was_not_saved_says_so_and_is_sent_again(page, member, photos):
    caption = open_caption(page)
    page.route("**/edits", lambda route: route.abort())
    page.keyboard.type("Harbour\n")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    for step in ("Next photo", "Previous photo"):
        button(page, step).click()
    expect(caption).to_have_value("Harbour")
    page.unroute_all()
    caption.press("Enter")
    expect(page.get_by_role("dialog").get_by_text("Caption saved")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert facts(member, photos, "caption") == ["Harbour", None, None]


def search(page, words):
    page.get_by_label("Search your photos").fill(words)
    page.keyboard.press("Enter")


def go_to(page, query):
    """Another search, without loading the page anew."""
    page.evaluate(
        "q => { history.pushState(null, '', `?q=${q}`); dispatchEvent(new Event('popstate')) }",
        query,
    )


def test_a_selection_holds_only_photos_that_are_still_listed(page, member, photos):
    for photo, keywords in zip(photos, (["boat", "sail"], ["boat"], ["zebra"]), strict=True):
        member.patch(f"photos/{photo}", json={"keywords": keywords})
    member.wait_until_indexed()
    page.goto("/")
    search(page, "boat")
    expect(page.locator(".results .tile")).to_have_count(2)
    select(page, "0.jpg", "1.jpg")
    expect(page.get_by_text("2 selected")).to_be_visible()
    for words, selected in (("sail", 1), ("nothing", 0)):
        go_to(page, f'{{"text":"{words}"}}')
        expect(page.locator(".results .tile")).to_have_count(selected)
        expect(page.get_by_text(re.compile(r"^\d selected"))).to_have_text(
            ["1 selected"][:selected]
        )


def test_undo_leaves_what_was_there_before_and_what_came_after(page, member, photos):
    event = member.post("events", json={"name": "Sailing", "examples": photos[:1]}).json()["id"]
    page.goto("/")
    select(page, "0.jpg", "1.jpg")
    choose(page, "Add to an event")
    page.get_by_role("button", name=re.compile("^Sailing")).click()
    expect(page.get_by_text("Added 2 photos to Sailing")).to_be_visible()
    with page.expect_response("**/undo"):
        button(page, "Undo").click()
    assert member.get(f"events/{event}").json()["confirmed"] == 1

    select(page, "2.jpg")
    choose(page, "Hide")
    expect(page.locator(".tile")).to_have_count(2)
    page.get_by_role("link", name="Hidden").click()
    select(page, "2.jpg")
    button(page, "Undo").click()
    expect(page.locator(".tile, .selection-bar")).to_have_count(0)


def undo(page, said):
    button(page.locator(".toast", has_text=said), "Undo").click()


def test_undoing_a_rename_spares_a_later_name(page, member, photos):
    member.patch(f"photos/{photos[0]}", json={"people": ["Ann"]})
    (person,) = member.get("people").json()
    page.goto(f"/people/{person['id']}")

    def rename(name):
        button(page, "Rename").click()
        page.get_by_role("dialog").get_by_label("Name").fill(name)
        button(page, "Save").click()
        expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
        expect(page.get_by_role("dialog")).to_have_count(0)

    rename("Anna")
    undo(page, "Renamed")
    expect(page.get_by_role("heading", name="Ann", exact=True)).to_be_visible()
    rename("Anne")
    member.patch(f"people/{person['id']}", json={"name": "Annie"})
    with page.expect_response(f"**/people/{person['id']}"):
        undo(page, "Renamed")
    page.reload()
    expect(page.get_by_role("heading", name="Annie")).to_be_visible()


def test_an_events_move_and_its_deletion_are_undone(page, member):
    def make(name, parent=None):
        return member.post("events", json={"name": name, "parent": parent}).json()["id"]

    def parent_of(event):
        return member.get(f"events/{event}").json()["parent"]

    def act(action):
        button(page, "Event actions").click()
        button(page, action).click()

    tours = make("Tours")
    italy = make("Italy", tours)
    rome, pisa = make("Rome", italy), make("Pisa", italy)
    page.goto(f"/explore/{italy}")
    above = page.get_by_label("Above this event").get_by_role("link")
    act("Move")
    page.get_by_role("button", name="The top level").click()
    expect(above).to_have_text(["Explore"])
    undo(page, "Moved to")
    expect(above).to_have_text(["Explore", "Tours"])

    act("Delete event")
    expect(page.get_by_text("Deleted Italy")).to_be_visible()
    assert parent_of(rome) == tours
    member.patch(f"events/{pisa}", json={"parent": None})
    with page.expect_response("**/restore"):
        undo(page, "Deleted Italy")
    assert [parent_of(event) for event in (italy, rome, pisa)] == [tours, italy, None]


def test_undoing_not_this_changes_only_its_own_photos_in_its_own_search(page, member, photos):
    def query():
        return json.loads(parse_qs(urlsplit(page.url).query)["q"][0])

    def leave_out(*names):
        select(page, *names)
        button(page, "Not this").click()
        expect(tile(page, names[0])).to_have_count(0)

    member.wait_until_indexed()
    page.goto("/search?" + urlencode({"q": json.dumps({"taken_from": "2020-01-01"})}))
    leave_out("0.jpg", "1.jpg")
    leave_out("2.jpg")
    undo(page, "Left 2 photos")
    expect(page.locator(".results .tile")).to_have_count(2)
    assert query() == {"taken_from": "2020-01-01", "not_examples": photos[2:]}

    page.goto("/search?" + urlencode({"q": json.dumps({"examples": photos[:2]})}))
    leave_out("0.jpg")
    go_to(page, '{"text":"boat"}')
    undo(page, "Left 1 photo")
    expect(page.locator(".toast")).to_have_count(0)
    assert query() == {"text": "boat"}


def test_a_failed_icon_shows_no_progress(page, member, photos):
    boxes = [{"photo": photos[0], "box": [0, 0, 0.5, 0.5]}]
    kite = member.post("icons", json={"name": "Kite", "examples": boxes}).json()
    failed = kite | {"progress": 0, "failed": True, "notice": "Learning this icon failed."}
    page.route("**/api/v1/icons", lambda route: route.fulfill(json=[failed]))
    for address, said in {
        "/icons": "Learning failed",
        f"/icons/{kite['id']}": "icon failed",
    }.items():
        page.goto(address)
        expect(page.get_by_text(said)).to_be_visible()
        expect(page.get_by_label("Learning Kite")).to_have_count(0)


def test_the_canvas_undoes_one_step_at_a_time(page):
    page.goto("/search")
    for name in ("Sky", "Water"):
        icon(page, name).press("Enter")
    both = layout_of(page)
    search(page, "boat")
    expect(page).to_have_url(re.compile("boat"))
    button(page, "Undo").click()
    expect(page).not_to_have_url(re.compile("boat"))
    assert layout_of(page) == both and len(both[0]) == 2
    button(page, "Redo").click()
    expect(page).to_have_url(re.compile("boat"))
    button(page, "Undo").dblclick()
    expect(page.locator(".term")).to_have_count(1)
