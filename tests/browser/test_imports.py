import hashlib

from playwright.sync_api import expect

from evaluation.library import wait_until
from tests.albums.media.samples import quarters, video
from tests.browser.accessibility import serious_findings
from tests.pictures import picture
from tests.takeout import album_json, photo_json, write, zipped

GOOGLE = "Takeout/Google Photos"


def choose(page, button, paths):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(paths)


def test_an_upload_goes_on_after_a_lost_connection_and_a_reload(page, member, tmp_path):
    content = video() + (40 * 2**20).to_bytes(4) + b"free" + bytes(40 * 2**20 - 8)
    paths = write(tmp_path, {"long.mp4": content})
    offsets, cut_off = [], True

    def carry(route):
        if route.request.method == "PATCH":
            offsets.append(int(route.request.headers["upload-offset"]))
            if cut_off and offsets[-1]:
                return route.abort()
        return route.continue_()

    page.route("**/api/v1/uploads/*", carry)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/imports")
    choose(page, "Choose zip files", paths)
    wait_until(lambda: page.wait_for_timeout(100) or len(offsets) > 2)

    page.reload()
    cut_off = False
    notice = page.get_by_role("region", name="Cut-off upload")
    expect(notice).to_contain_text("long.mp4")
    notice.get_by_role("button", name="Close").click()
    expect(page.get_by_role("region", name="Unfinished uploads")).to_contain_text("long.mp4")
    assert not serious_findings(page)
    choose(page, "Choose again", paths)
    expect(page.get_by_role("region", name="Upload")).to_contain_text("Upload finished")
    assert offsets.count(0) == 1
    [tile] = member.post("search", json={}).json()["results"]
    assert (
        member.get(f"photos/{tile['id']}").json()["sha256"] == hashlib.sha256(content).hexdigest()
    )


def test_the_parts_of_a_takeout_become_an_album_and_a_report(phone, member, tmp_path):
    first = {f"{GOOGLE}/Rome/a.jpg": picture(1), f"{GOOGLE}/Rome/cut.jpg": picture(2)[:700]}
    second = {
        f"{GOOGLE}/Rome/a.jpg.supplemental-metadata.json": photo_json("The forum"),
        f"{GOOGLE}/Rome/metadata.json": album_json("Rome 2019"),
        "Takeout/archive_browser.html": b"<html>",
    }
    phone.goto("/imports")
    parts = {"takeout-001.zip": zipped(first), "takeout-002.zip": zipped(second)}
    choose(phone, "Choose zip files", write(tmp_path, parts))
    panel = phone.get_by_role("region", name="Upload")
    expect(panel).to_contain_text("Upload finished")
    expect(panel).to_contain_text("1 added · 1 skipped · 1 failed")
    assert not serious_findings(phone)

    panel.get_by_role("link", name="See the report").click()
    expect(phone.get_by_role("listitem").filter(has_text="cut.jpg")).to_contain_text("cut off")
    assert not serious_findings(phone)
    [tile] = member.post("search", json={}).json()["results"]
    assert member.get(f"photos/{tile['id']}").json()["caption"] == "The forum"
    assert "Rome 2019" in member.get("albums").text


def test_a_report_says_what_was_hidden_and_what_waits(page, member, tmp_path):
    year = f"{GOOGLE}/Photos from 2019"
    files = {f"{year}/{name}.jpg": picture(seed) for seed, name in enumerate(["locked", "alone"])}
    files[f"{year}/locked.jpg.json"] = photo_json(inLockedFolder=True)
    page.goto("/imports")
    choose(page, "Choose zip files", write(tmp_path, {"takeout-001.zip": zipped(files)}))
    panel = page.get_by_role("region", name="Upload")
    expect(panel).to_contain_text("2 added · 1 hidden · 1 seen only by you")

    panel.get_by_role("link", name="See the report").click()
    expect(page.get_by_role("listitem").filter(has_text="locked.jpg")).to_contain_text("Hidden")
    assert not serious_findings(page)
    page.get_by_role("button", name="Stop waiting").click()
    page.get_by_role("dialog").get_by_role("button", name="Stop waiting").click()
    expect(page.get_by_role("heading", name="Seen only by you")).to_have_count(0)
    assert member.get("imports/held").json() == {"count": 0}


def test_a_folder_brings_its_sidecars_and_can_become_albums(page, member, tmp_path):
    write(tmp_path / "All", {"Lakes/a.jpg": picture(1), "Lakes/a.jpg.json": photo_json("Hi")})
    page.goto("/imports")
    choose(page, "Choose a folder", tmp_path / "All")
    page.get_by_role("button", name="Make albums of the folders").click()
    wait_until(lambda: page.wait_for_timeout(100) or "Lakes" in member.get("albums").text)
    [tile] = member.post("search", json={}).json()["results"]
    assert member.get(f"photos/{tile['id']}").json()["caption"] == "Hi"


def test_a_video_plays_and_seeks_once_the_worker_has_converted_it(page, member, tmp_path):
    [path] = write(tmp_path, {"old.avi": video("avi", "mpeg4", [quarters()] * 600)})
    page.goto(f"/?photo={member.upload(path)['id']}")
    player = page.locator("video").first
    # A page that was opened by its address may not start a video by itself.
    player.evaluate("video => { video.muted = true; video.play().catch(() => {}); }")
    wait_until(lambda: player.evaluate("video => video.duration > 59"))
    player.evaluate("video => { video.currentTime = 45; return video.play(); }")
    wait_until(lambda: player.evaluate("video => !video.seeking && video.currentTime > 45.1"), 30)
    expect(page.locator(".video-note")).to_have_count(0)
