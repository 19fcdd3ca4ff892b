"""Markup, quotes and line breaks in names stay text in headers, zips and sidecars."""

import io
import json
import zipfile
from email.message import Message
from pathlib import PureWindowsPath

import pytest
from defusedxml.ElementTree import fromstring
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.family import call
from tests.pictures import picture

TEXTS = [
    "<img src=x> &amp; ]]></rdf:li>",
    'a"; filename="b.html\'; c=\\',
    "one\r\nSet-Cookie: two=2\u2028three\x1b",
    "..\\..\\C:up%2F%0A*?|",
    "Ærø 写真 🎉",
]


def saved_as(reply):
    assert reply.status_code == 200
    assert not reply.cookies
    disposition = reply["Content-Disposition"]
    assert disposition.isascii()
    assert disposition.isprintable()
    parsed = Message()
    parsed["Content-Disposition"] = disposition
    assert parsed.get_content_disposition() == "attachment"
    assert len(parsed.get_params(header="Content-Disposition")) == 2
    return parsed.get_filename()


def unzipped(reply):
    assert saved_as(reply).endswith(".zip")
    archive = zipfile.ZipFile(io.BytesIO(reply.getvalue()))
    for name in archive.namelist():
        assert not set(name) & set('\r\n\x1b<>:"\\|?*')
        assert not PureWindowsPath(name).anchor
        assert ".." not in PureWindowsPath(name).parts
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("text", TEXTS)
def test_names_stay_text(api, owner, text):
    batch = call(owner, "post", "imports", {"name": text})["id"]
    form = {"file": SimpleUploadedFile("a.jpg", picture()), "path": f"{text.replace('/', '')}.jpg"}
    photo = api.post(f"/api/v1/imports/{batch}/files", form, format="multipart").json()["photo"]
    call(owner, "post", f"imports/{batch}/finish")
    at = f"photos/{photo['id']}"
    told = call(owner, "patch", at, {"caption": text, "keywords": [text], "people": [text]})
    assert told["caption"] == text
    body = {"name": text, "description": text, "photos": [photo["id"]]}
    album = call(owner, "post", "albums", body)["id"]
    call(owner, "post", "events", {"name": text, "examples": [photo["id"]]})
    link = call(owner, "post", f"albums/{album}/links", {"download": True})["path"]
    selection = call(owner, "post", "downloads", {"photos": [photo["id"]]})["url"]

    assert saved_as(api.get(f"/api/v1/{at}/original")) == photo["filename"]
    for url in (f"/api/v1/albums/{album}/zip", selection, f"/api/v1/shared{link[2:]}/zip"):
        (name,) = unzipped(api.get(url))
        assert name.endswith(".jpg")
        assert "/" not in name
    manifest, original, sidecar = unzipped(api.get("/api/v1/export")).values()
    assert json.loads(manifest)["albums"][0]["description"] == text
    assert original == picture()
    caption = fromstring(sidecar).findtext(".//{*}description//{*}li")
    assert caption.split() == text.replace("\x1b", "").split()


def test_a_page_in_a_photos_clothes_is_never_served_as_one(api):
    form = {"file": SimpleUploadedFile("a.html", picture() + b"<b>hello</b>", "text/html")}
    photo = api.post("/api/v1/photos", form, format="multipart").json()
    reply = api.get(f"/api/v1/photos/{photo['id']}/original")
    assert saved_as(reply) == "a.html"
    assert (reply["Content-Type"], reply["X-Content-Type-Options"]) == ("image/jpeg", "nosniff")
