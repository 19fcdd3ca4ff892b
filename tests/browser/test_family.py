import re

import pytest
from playwright.sync_api import expect

from evaluation.library import PASSWORD, scratch_library
from tests.browser.accessibility import serious_findings
from tests.browser.conftest import PHONE, new_member, sign_in
from tests.pictures import picture

MARKUP = '<b>"Lovely"</b>'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """On `classic` features, which index these pictures at almost no cost."""
    with scratch_library(tmp_path_factory.mktemp("family")) as library:
        library.ann = library.add_user("Ann")
        yield library.start()


def add_photos(client, *names):
    for day, name in enumerate(names, 1):
        content = picture(ord(name), taken=f"2020:01:0{day} 12:00:00")
        assert client.post("photos", files={"file": (name, content)}).ok


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def expect_photos(page, *names):
    pictures = page.locator(".tile img")
    expect(pictures).to_have_count(len(names))
    for place, name in enumerate(names):
        expect(pictures.nth(place)).to_have_attribute("alt", name)


def act_on(page, names, action):
    for name in names:
        page.get_by_role("link", name=name, exact=True).press(" ")
    bar = page.get_by_role("region", name="Selection")
    expect(bar).to_contain_text(f"{len(names)} selected")
    if not button(bar, action).is_visible():
        button(bar, "More actions").click()
    button(bar, action).click()


def share_album(page, name, role):
    button(page, "Share with family").click()
    page.get_by_role("dialog").get_by_label(name).select_option(label=role)
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_two_relatives_share_an_album_and_a_library(new_page, server):
    add_photos(server.ann, "a", "b", "c")
    ann, ben = sign_in(new_page(server.url), "Ann"), new_page(server.url, PHONE)
    ann.goto("/family")
    button(ann, "Invite someone").click()
    button(ann, "Create link").click()
    ben.goto(ann.get_by_label("Invitation link").input_value())
    ben.get_by_label("Choose a username").fill("Ben")
    ben.get_by_label("Choose a password").fill(PASSWORD)
    button(ben, "Create account and join").tap()
    expect(ben.get_by_text("Ben (you)")).to_be_visible()
    assert serious_findings(ben) == []

    ann.goto("/")
    act_on(ann, "ab", "Add to album")
    button(ann, "New album").click()
    ann.get_by_label("Name", exact=True).fill(MARKUP)
    button(ann, "Create album").click()
    expect(ann.get_by_text(f"Added 2 photos to {MARKUP}")).to_be_visible()
    ann.get_by_role("link", name="Albums").click()
    ann.get_by_role("link", name=MARKUP).click()
    expect_photos(ann, "a", "b")
    act_on(ann, "b", "Move within album")
    ann.get_by_role("link", name="a", exact=True).press("Enter")
    expect_photos(ann, "b", "a")
    share_album(ann, "Ben", "Can add photos")
    assert serious_findings(ann) == []

    ben.goto("/new")
    expect(ben.get_by_text("2 new photos")).to_be_visible()
    ben.get_by_role("link", name="a", exact=True).tap()
    button(ben, "Comments and likes").tap()
    button(ben, "Like").tap()
    ben.get_by_label("Comment", exact=True).fill(MARKUP)
    button(ben, "Send comment").tap()
    expect(ben.locator(".comment-text")).to_have_text(MARKUP)

    ben.goto(ann.url)
    with ben.expect_file_chooser() as chooser:
        button(ben, "Upload here").tap()
    chooser.value.set_files({"name": "d", "mimeType": "image/jpeg", "buffer": picture(1)})
    expect_photos(ben, "b", "a", "d")

    ann.goto("/new")
    expect(ann.get_by_text(f"Ben “{MARKUP}”")).to_be_visible()
    expect(ann.get_by_text("Ben likes your photo")).to_be_visible()
    expect_photos(ann, "d")
    ann.goto("/family")
    ann.get_by_label("Share my whole library").check()
    expect(ann.get_by_text("Your household now sees your library")).to_be_visible()
    ann.goto("/")
    act_on(ann, "b", "Hide")
    expect_photos(ann, "d", "c", "a")
    ben.goto("/")
    expect_photos(ben, "d", "c", "a")
    button(ben, "Mine").tap()
    expect_photos(ben, "d")

    ann.goto("/family")
    button(ann, "Remove").click()
    button(ann.get_by_role("dialog"), "Remove").click()
    expect(ann.get_by_text("It is just you so far")).to_be_visible()
    ben.goto("/")
    expect_photos(ben, "d")


def test_a_saved_search_shares_only_what_is_approved(new_page, server, member, page):
    relative = new_member(server)
    token = member.post("household/invitations", json={}).json()["token"]
    other = new_page(server.url)
    other.goto(f"/join/{token}")
    button(other, "I have an account").click()
    other.get_by_label("Username").fill(relative.name)
    other.get_by_label("Password").fill(PASSWORD)
    button(other, "Sign in").click()
    button(other, f"Join as {relative.name}").click()
    expect(other).to_have_url(re.compile("/family$"))

    add_photos(member, "a", "b")
    page.goto('/search?q={"kind":"photo"}')
    button(page, "Save as album").click()
    page.get_by_label("Name", exact=True).fill("All")
    button(page, "Save").click()
    share_album(page, "Everyone in the household", "Can view")
    other.goto(page.url)
    expect(other.get_by_text("Nothing here yet")).to_be_visible()

    page.get_by_role("link", name="Review").click()
    expect(button(page, "Approve 2 photos")).to_be_visible()
    act_on(page, "a", "Don’t share")
    button(page, "Approve 1 photo").click()
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    other.reload()
    expect_photos(other, "b")


def undo(page, message):
    button(page.locator(".toast", has_text=message).last, "Undo").click()


def relative_of(server, member):
    relative = new_member(server)
    token = member.post("household/invitations", json={}).json()["token"]
    assert relative.post("invitation/accept", json={"token": token}).ok
    return relative


def test_a_guest_s_photo_is_announced_and_waits_again_after_an_undo(server, member, page):
    add_photos(member, "a")
    album = member.post("albums", json={"name": "Party"}).json()["id"]
    link = member.post(f"albums/{album}/links", json={"upload_quota_bytes": 10**6}).json()
    sent = {"file": ("g", picture(7))}
    assert member.post(f"shared/{link['path'].removeprefix('/s/')}/photos", files=sent).ok
    page.goto("/albums")
    expect(page.get_by_role("link", name="Party")).to_contain_text("Shared by link")
    page.get_by_role("link", name="New for you").click()
    expect(page.get_by_text("Guests sent 1 photo to Party")).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_role("link", name="Review").click()
    button(page, "Approve 1 photo").click()
    expect_photos(page)
    undo(page, "Approved 1 photo")
    expect_photos(page, "g")
    assert member.get("news").json()["unapproved"] == 1

    act_on(page, "g", "Don’t share")
    page.get_by_role("link", name="Back to the album").click()
    expect(page.locator(".tile")).to_have_text("Declined")
    act_on(page, ["g Declined"], "Approve")
    expect(page.locator(".tile")).to_have_text("")
    page.goto("/")
    act_on(page, "ag", "Add to album")
    page.get_by_role("button", name="Party").click()
    undo(page, "Added 1 photo to Party")
    page.get_by_role("link", name="Albums").click()
    expect(page.get_by_role("link", name="Party")).to_contain_text("1 photo ·")


def test_a_disabled_member_s_role_and_a_departed_one_s_comment_stay(server, member, page):
    relative = relative_of(server, member)
    add_photos(member, "a")
    (photo,) = member.post("search", json={}).json()["results"]
    album = member.post("albums", json={"name": "Party", "photos": [photo["id"]]}).json()["id"]
    page.goto(f"/albums/{album}")
    share_album(page, relative.name, "Can edit")
    assert relative.post(f"photos/{photo['id']}/comments", json={"text": "Lovely"}).ok
    roles = member.get(f"albums/{album}/sharing").json()
    relative_id = roles["members"][0]["user"]
    assert server.ann.patch(f"users/{relative_id}", json={"is_active": False}).ok
    share_album(page, "Everyone in the household", "No access")
    assert member.get(f"albums/{album}/sharing").json() == roles

    assert member.delete(f"household/members/{relative_id}").ok
    page.goto(f"/?photo={photo['id']}")
    button(page, "Comments and likes").click()
    expect(page.get_by_text("Lovely")).to_be_visible()


def test_the_trash_restores_and_empties(member, page):
    add_photos(member, "a", "b")
    page.goto("/")
    act_on(page, "ab", "Move to trash")
    expect_photos(page)
    page.get_by_role("link", name="Trash").click()
    act_on(page, "a", "Restore")
    expect_photos(page, "b")
    button(page, "Empty trash").click()
    button(page, "Delete forever").click()
    expect(page.get_by_text("The trash is empty")).to_be_visible()
    page.goto("/")
    expect_photos(page, "a")
