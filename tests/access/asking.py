"""The routes in the URL table, and requests to them."""

import json
import re
from dataclasses import dataclass, field
from string import Template

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import URLResolver, get_resolver

from tests.pictures import picture

# What a route's parameter names, unless a request says otherwise. Else `album_id` is `album`.
USUAL = {
    "id": "shared",
    "token": "link_token",
    "person_id": "shared_person",
    "comment_id": "shared_comment",
    "edit_id": "shared_edit",
    "member_id": "viewer",
    "user_id": "viewer",
}


def usual_thing(parameter):
    return USUAL.get(parameter, parameter.removesuffix("_id"))


def operations(patterns=None, prefix=""):
    """Such as `GET photos/{id}`. A plain function, which takes every method, is listed as GET."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from operations(entry.url_patterns, route)
            continue
        route = re.sub(r"<\w+:(\w+)>", r"{\1}", f"/{route}".removeprefix("/api/v1/"))
        view = getattr(entry.callback, "view_class", None)
        methods = [m for m in view.http_method_names if hasattr(view, m)] if view else ["get"]
        yield from (f"{method.upper()} {route}" for method in methods if method != "options")


@dataclass(frozen=True)
class Ask:
    """A valid request, and who may make it. `$name` stands for the id of a thing in the scene."""

    operation: str
    allowed: tuple
    body: dict | None = None
    query: str = ""
    about: dict = field(default_factory=dict)
    """Things for the route's parameters, in place of the usual ones."""
    told_why: tuple = ()
    """Those who are refused with a reason, since they know that the thing exists."""
    headers: dict = field(default_factory=dict)
    sends: str = "json"
    path: str = ""

    @property
    def method(self):
        return self.operation.split()[0]

    @property
    def insiders(self):
        return self.allowed or self.told_why or ("anonymous",)

    @property
    def template(self):
        def slot(match):
            return "$" + self.about.get(match[1], usual_thing(match[1]))

        path = re.sub(r"{(\w+)}", slot, self.path or self.operation.split()[1])
        return Template(json.dumps([f"{path}?{self.query}", self.body, self.headers]))

    def filled(self, scene, **instead):
        slots = self.template.get_identifiers()
        return self.template.substitute({slot: scene[slot] for slot in slots} | instead)

    def send(self, scene, actor, method=None, **instead):
        path, body, headers = json.loads(self.filled(scene, **instead))
        content = b"" if body is None else json.dumps(body), "application/json"
        if self.sends == "file":
            content = form_with_photo(body or {})
        elif self.sends == "bytes":
            content = b"12345", "application/offset+octet-stream"
        return scene.send(actor, method or self.method, path, *content, headers=headers)


def form_with_photo(fields, name="new.jpg"):
    form = {**fields, "file": SimpleUploadedFile(name, picture(1000))}
    return encode_multipart(BOUNDARY, form), MULTIPART_CONTENT
