import zipfile

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.pictures import picture


def test_a_guest_opens_a_link_on_a_phone_sends_a_photo_and_is_shut_out(
    server, member, page, new_page, tmp_path
):
    ids = [
        member.post("photos", files={"file": (f"{n}.jpg", picture(n))}).json()["id"] for n in (1, 2)
    ]
    album = member.post("albums", json={"name": "<i>Summer</i>", "photos": ids}).json()
    page.goto(f"/albums/{album['id']}")
    page.get_by_role("button", name="Share by link").click()
    page.get_by_label("Guests can send photos").check()
    page.get_by_label("Ask for a password").check()
    page.get_by_label("Password", exact=True).fill("sunshine")
    page.get_by_role("button", name="Create link").click()
    address = page.get_by_role("textbox", name="Link").input_value()

    guest = new_page(server.url, PHONE)
    guest.goto(address)
    guest.get_by_label("Password").fill("sunshine")
    guest.get_by_role("button", name="See the photos").click()
    expect(guest.get_by_role("heading", name="<i>Summer</i>")).to_be_visible()
    expect(guest.locator(".photo-grid img")).to_have_count(2)
    with guest.expect_download() as download:
        guest.get_by_role("link", name="Download all").click()
    assert len(zipfile.ZipFile(download.value.path()).namelist()) == 2
    (tmp_path / "mine.jpg").write_bytes(picture(3))
    guest.locator("input[type=file]").set_input_files(tmp_path / "mine.jpg")
    expect(guest.get_by_text("1 photo sent")).to_be_visible()
    guest.locator(".photo-grid img").first.tap()
    expect(guest.get_by_role("button", name="Download", exact=True)).to_be_visible()
    assert len(member.get(f"albums/{album['id']}/approvals").json()["results"]) == 1

    page.get_by_role("button", name="Revoke link").click()
    page.get_by_role("button", name="Revoke", exact=True).click()
    expect(page.get_by_text("This album has no link.")).to_be_visible()
    guest.reload()
    expect(guest.get_by_text("This link does not work any more")).to_be_visible()
