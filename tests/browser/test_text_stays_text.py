from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.pictures import picture


def marked(field):
    """If a page took this for markup, it would have an element of the class `planted`."""
    return f"{field}\"'><u class=planted>&amp;"


def test_markup_quotes_and_line_breaks_stay_text_on_every_page(server, member, new_page):
    name = marked(uuid4().hex[:6])
    ann = server.add_user(name)

    def post(path, client=ann, **body):
        reply = client.post(path, json=body)
        assert reply.ok, reply.text
        return reply.json()

    def two_lines(field):
        return f"{marked(field)}\r\n</textarea></title><u class=planted>"

    batch = post("imports", name=marked("import"))["id"]

    def send(field, content):
        form = {"files": {"file": ("a.jpg", content)}, "data": {"path": f"{marked(field)}.jpg"}}
        return ann.post(f"imports/{batch}/files", **form).json()["photo"]

    photo = send("file", picture(71, taken="2019:08:21 11:21:36"))["id"]
    send("broken", b"no picture")
    post(f"imports/{batch}/finish")
    names = {"keywords": [marked("keyword")], "people": [marked("person")]}
    post("edits", ids=[photo], caption=two_lines("caption"), **names)
    album = post("albums", name=marked("album"), description=two_lines("about"), photos=[photo])
    link = post(f"albums/{album['id']}/links")["path"]
    post("saved-searches", name=marked("saved"), search={"text": marked("caption")})
    event = post("events", name=marked("event"), examples=[photo], shared=True)["id"]
    post("tokens", name=marked("token"))
    invitation = post("household/invitations", note=marked("note"))["token"]
    post("invitation/accept", member, token=post("household/invitations")["token"])
    ann.put("household", json={"shares_library": True})
    post(f"photos/{photo}/comments", member, text=two_lines("comment"))
    person = ann.get("people").json()[0]["id"]

    def shows(page, *texts):
        for text in texts:
            expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()
        expect(page.locator(".planted")).to_have_count(0)

    page = sign_in(new_page(server.url, user_agent=marked("browser")), name)
    for address, fields in {
        "/albums": ["album", "saved"],
        f"/albums/{album['id']}": ["album", "about"],
        "/links": ["album"],
        "/people": ["person"],
        f"/people/{person}": ["person"],
        "/explore": ["event"],
        f"/explore/{event}": ["event"],
        "/family": ["note"],
        "/new": ["comment"],
        "/account": ["token"],
        "/imports": ["import"],
        f"/imports/{batch}": ["import", "broken"],
    }.items():
        page.goto(address)
        shows(page, *map(marked, fields))

    page.goto(f"/?photo={photo}")
    page.get_by_role("button", name="Information", exact=True).click()
    expect(page.get_by_label("Caption")).to_have_value(two_lines("caption").replace("\r", ""))
    shows(page, *map(marked, ["file", "keyword", "person"]))
    page.get_by_role("button", name="Close information").click()
    page.get_by_role("button", name="Comments and likes").click()
    shows(page, marked("comment"))

    page.goto("/")
    box = page.get_by_label("Search your photos")
    box.fill("keyword")
    shows(page, marked("keyword"))
    box.fill(marked("caption"))
    box.press("Enter")
    expect(page.locator(f".photo-grid img[src*='{photo}']")).to_be_visible()
    shows(page)

    guest = new_page(server.url)
    guest.goto(link)
    shows(guest, marked("album"), marked("about"))
    guest.goto(f"/join/{invitation}")
    shows(guest, name)
