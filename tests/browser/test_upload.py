import re

from django.conf import settings
from playwright.sync_api import expect

from evaluation.library import PASSWORD, wait_until
from tests.browser.accessibility import serious_findings
from tests.pictures import picture
from tests.shared import PHOTOS, needs_shared
from tests.takeout import photo_json, write


def pick(page, paths):
    page.get_by_role("button", name="Upload", exact=True).click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Photos and videos").click()
    assert not chooser.value.element.get_attribute("accept")
    chooser.value.set_files(paths)


@needs_shared
def test_each_bad_file_gets_its_own_error_and_the_rest_go_on(page, tmp_path):
    first, second = (path.read_bytes() for path in sorted(PHOTOS.glob("regions/images/*"))[:2])
    bad = {"empty.jpg": b"", "cut.jpg": first[: len(first) // 2], "<b>notes.jpg": b"some text"}
    good = {"a.jpg": first, "b.jpg": second, "copy of a.jpg": first}
    page.goto("/")
    pick(page, write(tmp_path, {**bad, **good, ".DS_Store": b"junk", "._a.jpg": b"junk"}))

    panel = page.get_by_role("region", name="Upload")
    expect(panel).to_contain_text("2 added · 1 already there · 3 failed")
    assert sorted(panel.locator("li strong").all_inner_texts()) == sorted(bad)
    assert len(set(panel.locator("li span").all_inner_texts())) == 3
    expect(page.locator(".tile")).to_have_count(2)
    assert not serious_findings(page)


def test_a_dropped_folder_is_uploaded_with_its_subfolders(page, tmp_path):
    files = {"a.jpg": picture(1), "day 2/b.png": picture(2, format="PNG")}
    write(tmp_path / "trip", {**files, "@eaDir/a.jpg": picture(3), "Thumbs.db": b"junk"})
    page.goto("/")
    expect(page.get_by_text("Add your first photos")).to_be_visible()

    devtools = page.context.new_cdp_session(page)
    folder = {"items": [], "files": [str(tmp_path / "trip")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 99, "y": 400, "data": folder})

    expect(page.get_by_text("Upload finished")).to_be_visible()
    expect(page.get_by_text("2 added", exact=True)).to_be_visible()
    expect(page.locator(".tile")).to_have_count(2)


def test_files_that_met_a_lost_connection_are_sent_again(page, tmp_path):
    page.goto("/")
    expect(page.get_by_text("Add your first photos")).to_be_visible()
    page.context.set_offline(True)
    pick(page, write(tmp_path, {"a.jpg": picture(4)}))
    panel = page.get_by_role("region", name="Upload")
    expect(panel).to_contain_text("1 failed")

    expect(panel.get_by_role("button", name="Try again")).to_be_visible()
    page.context.set_offline(False)
    expect(panel.get_by_text("1 added", exact=True)).to_be_visible()
    expect(page.locator(".tile")).to_have_count(1)


def test_a_slow_file_shows_how_far_it_has_come_and_can_be_stopped(page, member, tmp_path):
    page.goto("/")
    expect(page.get_by_text("Add your first photos")).to_be_visible()
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 100_000}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", slow)
    pick(page, write(tmp_path, {"a.jpg": picture(5) + bytes(10_000_000)}))

    panel = page.get_by_role("region", name="Upload")
    expect(panel.get_by_label("Uploaded")).to_have_attribute("value", re.compile(r"^\d{4,7}$"))
    panel.get_by_role("button", name="Stop").click()
    expect(panel).to_contain_text("Upload stopped")
    expect(panel).to_contain_text("1 not sent")
    assert member.get("status").json()["photos"] == 0


def test_small_files_share_requests(page, tmp_path):
    sent = []
    page.on("request", lambda request: request.url.endswith("/bundles") and sent.append(request))
    page.goto("/")
    pick(page, write(tmp_path, {f"{n}.jpg": picture(n) for n in range(30)} | {"empty.jpg": b""}))

    panel = page.get_by_role("region", name="Upload")
    expect(panel).to_contain_text("30 added · 1 failed")
    expect(panel.locator("li strong")).to_have_text(["empty.jpg"])
    assert len(sent) < 15


def test_a_file_that_vanished_fails_alone(page, tmp_path):
    paths = write(tmp_path, {f"{n}.jpg": picture(n) for n in range(12)})

    def open_import(route):
        paths[1].unlink()
        route.continue_()

    page.goto("/")
    page.route("**/api/v1/imports", open_import)
    pick(page, paths)

    panel = page.get_by_role("region", name="Upload")
    expect(panel).to_contain_text("11 added · 1 failed")
    expect(panel.locator("li strong")).to_have_text(["1.jpg"])


def test_stopping_counts_the_files_that_had_gone_out(page, member, tmp_path):
    page.goto("/")
    expect(page.get_by_text("Add your first photos")).to_be_visible()
    pick(page, write(tmp_path, {f"{n}.jpg": picture(n) for n in range(300)}))
    panel = page.get_by_role("region", name="Upload")
    expect(panel.get_by_label("Uploaded")).to_have_attribute("value", re.compile(r"^[1-9]"))
    panel.get_by_role("button", name="Stop").click()

    expect(panel).to_contain_text("Upload stopped")
    added = member.get("status").json()["photos"]
    expect(panel).to_contain_text(f"{added} added · {300 - added} not sent")


def test_an_upload_after_the_session_ended_is_not_dropped_in_silence(page, member, tmp_path):
    paths = write(tmp_path, {f"{n}.jpg": picture(n) for n in range(5)})
    page.goto("/")
    page.get_by_role("button", name="Upload", exact=True).click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Photos and videos").click()
    page.route("**/api/v1/status", lambda route: route.abort())
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    chooser.value.set_files(paths)
    expect(page.get_by_text("You were signed out, so 5 files could not")).to_be_visible()

    page.unroute("**/api/v1/status")
    page.get_by_label("Username").fill(member.name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("region", name="Cut-off upload")).to_contain_text("5 files not")
    assert not serious_findings(page)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose again").click()
    chooser.value.set_files(paths)
    expect(page.get_by_text("5 added", exact=True)).to_be_visible()
    expect(page.get_by_role("region", name="Cut-off upload")).to_be_hidden()


def test_an_upload_cut_off_by_a_reload_says_so_here_and_in_its_report(page, member, tmp_path):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    expect(page.get_by_text("Add your first photos")).to_be_visible()
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 100_000}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", slow)
    pick(page, write(tmp_path, {"a.jpg": picture(5) + bytes(10_000_000)}))
    expect(page.get_by_label("Uploaded")).to_have_attribute("value", re.compile(r"^[1-9]"))
    page.reload()

    expect(page.get_by_role("region", name="Cut-off upload")).to_contain_text("1 file not")
    assert "cut off" in wait_until(lambda: member.get("imports").json()[0]["error"], 30)


def test_photos_go_out_only_after_their_sidecars_have_arrived(page, tmp_path):
    events = []
    for event in "request", "response":
        page.on(event, lambda it, name=event: it.url.endswith("/bundles") and events.append(name))
    page.goto("/")
    pick(page, write(tmp_path, {"a.jpg": picture(1), "a.jpg.json": photo_json("Hi")}))
    expect(page.get_by_text("Upload finished")).to_be_visible()
    assert events == ["request", "response"] * 2
