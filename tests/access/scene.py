"""A household and its neighbours, with a marked copy of everything that could leak."""

import io
import json
import zipfile
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookies import SimpleCookie
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from PIL import ExifTags, Image
from rest_framework.test import APIClient

from accounts.passwords import reset_path
from accounts.tokens import create_token
from accounts.users import create_user
from albums import storage
from albums.models import Job, Photo
from albums.photos.unapproved import withhold
from albums.sharing.models import Act, GuestUpload
from evaluation.library import PASSWORD
from indexing.stored_rows import current_version
from retrieval.icons.models import DiscoveryRun
from tests.albums.media.samples import encoded, exif, video
from tests.family import in_one_household
from tests.pictures import picture, run_jobs, upload

OWNER = ("owner",)
EDITORS = (*OWNER, "editor")
CONTRIBUTORS = (*EDITORS, "contributor")
VIEWERS = (*CONTRIBUTORS, "viewer")
HOUSEHOLD = (*VIEWERS, "member")
ADMINISTRATOR = ("administrator",)
USERS = (*HOUSEHOLD, "outsider", *ADMINISTRATOR)
GUEST = ("guest",)
EVERYONE = (*USERS, *GUEST, "anonymous")


@dataclass(frozen=True)
class Thing:
    kind: str
    id: str
    audience: tuple


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict
    content: bytes

    def json(self):
        return json.loads(self.content)

    def everything(self):
        """All that can be read in it, with a zip unpacked."""
        parts = [str(self.headers).encode(), self.content]
        if self.content and self.headers.get("Content-Type") == "application/zip":
            archive = zipfile.ZipFile(io.BytesIO(self.content))
            parts += map(archive.read, archive.namelist())
        return b"\n".join(parts).lower()


class Scene:
    """`things` are what requests can name. `canaries` maps a text to those who may read it."""

    def __init__(self):
        self.client, self.things, self.cookies = APIClient(), {}, {}
        self.canaries = {str(settings.DATA_DIR): (), str(settings.CODE_DIR): ()}
        self._add_users()
        self._add_photos()
        self._add_albums()
        self._add_icons()
        self._add_the_rest()

    def __getitem__(self, name):
        return self.things[name].id

    def send(self, actor, method, path, body=b"", content_type="application/json", headers=None):
        self._become(actor)
        path = path if path.startswith("/") else f"/api/v1/{path}"
        reply = self.client.generic(method, path, body, content_type, headers=headers)
        return Reply(reply.status_code, dict(reply.headers), reply.getvalue())

    def do(self, actor, method, path, **body):
        reply = self.send(actor, method, path, json.dumps(body))
        assert reply.status < 300, reply
        return reply.json() if reply.content else None

    @contextmanager
    def undone(self):
        """Whatever is done inside is taken back."""
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        storage.upload_path(self.upload_id).write_bytes(b"")

    def leaks(self, actor, reply, asked=""):
        """What the reply tells the actor beyond their due, and beyond what they sent themselves."""
        text = reply.everything()
        secrets = (canary for canary, audience in self.canaries.items() if actor not in audience)
        return [
            secret for secret in secrets if secret.lower().encode() in text and secret not in asked
        ]

    def _become(self, actor):
        self.client.cookies = SimpleCookie(self.cookies.get(actor, {}))
        token = self.tokens.get(actor)
        self.client.credentials(**{"HTTP_AUTHORIZATION": f"Bearer {token}"} if token else {})

    def _thing(self, name, kind, id, audience):
        self.things[name] = Thing(kind, str(id), audience)
        self.canaries[str(id)] = audience

    def _canary(self, name, audience):
        text = f"zq{name.replace('_', '')}qz"
        self.canaries[text] = audience
        return text

    def _add_users(self):
        self.users = {"administrator": create_user("administrator", PASSWORD)}
        for name in (*HOUSEHOLD, "outsider"):
            known_to = (*(HOUSEHOLD if name in HOUSEHOLD else [name]), *ADMINISTRATOR)
            self.users[name] = create_user(self._canary(name, known_to), PASSWORD)
            self._thing(name, "user", self.users[name].id, known_to)
        in_one_household(*(self.users[name] for name in HOUSEHOLD))
        self.tokens = {name: create_token(user, "tests")[1] for name, user in self.users.items()}
        for name in self.users:
            # A user's built-in events are made at their first look, be it refused or not.
            self.do(name, "GET", "events")
        forgetful = create_user("forgetful", PASSWORD)
        self._thing("reset_token", "secret", reset_path(forgetful).split("/")[-1], EVERYONE)

    def _add_photo(self, name, actor, audience, content=None):
        def mark(part):
            return self._canary(name + part, audience)

        if content is None:
            pixels = Image.open(io.BytesIO(picture(len(self.things))))
            taken = {ExifTags.Base.DateTimeOriginal: "2019:08:21 11:21:36"}
            content = encoded(pixels, exif=exif({ExifTags.Base.Make: mark("camera")}, taken))
        self._become(actor)
        photo = upload(self.client, content, mark("file")).json()
        self._thing(name, "photo", photo["id"], audience)
        self.canaries[photo["sha256"]] = audience
        words = {"caption": f"canary {mark('caption')}", "keywords": [mark("keyword")]}
        edited = self.do(actor, "PATCH", f"photos/{self[name]}", people=[mark("person")], **words)
        self._thing(f"{name}_person", "person", edited["people"][0]["id"], audience)
        self._thing(f"{name}_edit", "edit", edited["edit"], (actor,))
        comments = self.do(actor, "POST", f"photos/{self[name]}/comments", text=mark("comment"))
        self._thing(f"{name}_comment", "comment", comments["comments"][0]["id"], audience)
        latitude = f"{len(self.things) % 80}.731942"
        self.canaries[latitude] = audience
        place = {"lat": float(latitude), "lon": 9, "city": mark("town"), "country": mark("land")}
        Photo.objects.filter(id=photo["id"]).update(**place)

    def _add_photos(self):
        """The owner shares one album. The member has no role in it, but shares their library."""
        self._add_photo("shared", "owner", VIEWERS)
        self._add_photo("clip", "owner", VIEWERS, video())
        for name in ("private", "hidden", "trashed", "unapproved"):
            self._add_photo(name, "owner", OWNER)
        for name in ("members_hidden", "members_trashed"):
            self._add_photo(name, "member", ("member",))
        self._add_photo("members", "member", HOUSEHOLD)
        self.do("member", "PUT", "household", shares_library=True)
        for actor in ("editor", "contributor", "outsider"):
            self._add_photo(f"{actor}s", actor, (actor,))
        for name in ("shared", "clip"):
            self._thing(name, "photo", self[name], VIEWERS + GUEST)
        file = Photo.objects.get(id=self["shared"]).original
        self.things["file"] = Thing("file", str(file.id), VIEWERS)
        run_jobs()
        Job.objects.create(kind="index", photo_id=self["private"], error="It is damaged.")

    def _add_album(self, name, audience, path="albums", **body):
        text = {"name": self._canary(name, audience)}
        text["description"] = self._canary(f"about{name}", audience)
        self._thing(name, "album", self.do("owner", "POST", path, **text, **body)["id"], audience)
        return f"albums/{self[name]}"

    def _add_albums(self):
        inside = [self[name] for name in ("hidden", "trashed", "unapproved", "shared", "clip")]
        album = self._add_album("album", VIEWERS + GUEST, photos=[*inside, self["private"]])
        self._thing("album", "album", self["album"], VIEWERS)
        self.do("owner", "POST", f"{album}/remove", photos=[self["private"]])
        self._thing("act", "act", Act.objects.get().id, OWNER)
        self.do("owner", "POST", f"{album}/photos", photos=[self["members"]])
        self.do("owner", "PATCH", album, cover=self["hidden"])
        withhold(Photo.objects.get(id=self["unapproved"]))
        GuestUpload.objects.create(album_id=self["album"], photo_id=self["unapproved"])
        self._add_album("private_album", OWNER, photos=[self["private"], self["shared"]])
        saved = self._add_album("saved", VIEWERS, "saved-searches", search={"text": "canary"})
        roles = [{"user": self[role], "role": role} for role in VIEWERS[1:]]
        for path in (album, saved):
            self.do("owner", "PUT", f"{path}/sharing", household=None, members=roles)
        options = {"password": "sunshine", "download": True, "upload_quota_bytes": 10**6}
        link = self.do("owner", "POST", f"{album}/links", **options)
        self._thing("link", "link", link["id"], OWNER)
        self._thing("link_token", "secret", link["path"].split("/")[-1], OWNER + GUEST)
        self.do("guest", "POST", f"shared/{self['link_token']}/unlock", password="sunshine")
        self.cookies["guest"] = {"unlocked": self.client.cookies["unlocked"].value}

    def _add_icons(self):
        names = ("hidden", "trashed", "private", "members_hidden", "shared")
        boxes = [{"photo": self[name], "box": [0, 0, 0.5, 0.5]} for name in names]
        for name, audience in (("icon", HOUSEHOLD), ("private_icon", OWNER), ("gone_icon", OWNER)):
            body = {"name": self._canary(name, audience), "shared": name != "private_icon"}
            icon = self.do("owner", "POST", "icons", examples=boxes, **body)
            self._thing(name, "icon", icon["id"], audience)
        self.do("owner", "DELETE", f"icons/{self['gone_icon']}")
        correction = self.do("owner", "POST", "corrections", concept="sky", **boxes[-1])
        self._thing("example", "example", correction["id"], OWNER)
        self.do("owner", "POST", "discovery", albums=[self["album"]])
        run = DiscoveryRun.objects.get()
        DiscoveryRun.objects.update(version=current_version())
        patches = [list(box.values()) for box in boxes]
        pattern = run.patterns.create(position=0, group=0, weights=b"", bias=0, patches=patches)
        self._thing("pattern", "pattern", pattern.id, OWNER)

    def _add_the_rest(self):
        owners = [self[name] for name in ("shared", "private", "hidden", "trashed")]
        for name, audience in (("event", HOUSEHOLD), ("private_event", OWNER), ("gone", OWNER)):
            body = {"name": self._canary(name, audience), "shared": name != "private_event"}
            event = self.do("owner", "POST", "events", examples=owners, **body)
            self._thing(name, "event", event["id"], audience)
        self.do("owner", "DELETE", f"events/{self['gone']}")
        for actor, prefix in (("owner", ""), ("member", "members_")):
            self.do(actor, "POST", "hidden", photos=[self[f"{prefix}hidden"]], hidden=True)
            self.do(actor, "DELETE", f"photos/{self[f'{prefix}trashed']}")

        for name in ("token", "import"):
            made = self.do("owner", "POST", f"{name}s", name=self._canary(name, OWNER))
            self._thing(name, name, made["id"], OWNER)
        note = self._canary("invitation", HOUSEHOLD)
        invitation = self.do("owner", "POST", "household/invitations", note=note)
        self._thing("invitation", "invitation", invitation["id"], HOUSEHOLD)
        self.canaries[invitation["token"]] = ()
        open_invitation = self.do("administrator", "POST", "household/invitations")
        self._thing("invitation_token", "secret", open_invitation["token"], EVERYONE)
        download = self.do("owner", "POST", "downloads", photos=owners)
        self._thing("download", "download", download["url"].split("/")[-1], OWNER)
        begun = self.send("owner", "POST", "uploads", headers={"Upload-Length": "10"})
        self.upload_id = UUID(begun.headers["Location"].split("/")[-1])
        self._thing("upload", "upload", self.upload_id, OWNER)
        self.do("anonymous", "POST", "session", username="zqownerqz", password=PASSWORD)
        self._thing("device", "device", self.users["owner"].devices.get().id, OWNER)


def nothing_like(thing):
    """An id of the same form that names nothing."""
    return "999999" if thing.kind == "file" else str(uuid4())
