"""A household with one of everything that can be named, and all that can happen to each."""

import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from indexing.models import IndexVersion, SemanticIndex
from indexing.stored_rows import as_row
from indexing.vocabulary import PLANES
from retrieval.events.tree import forget_deleted_events
from retrieval.icons.jobs import forget_deleted_icons
from retrieval.icons.models import Icon
from retrieval.memory import example_pictures
from retrieval.models import Event
from tests.family import call, ids, in_one_household, new_album, share, share_library
from tests.retrieval.icons.test_icons import LEFT, do_the_work, photos, teach


class World:
    """`user` names things, which are `holder`'s: their own, or else a relative's."""

    def __init__(self, user, relative, theirs):
        self.user, self.relative, self.holder = user, relative, relative if theirs else user
        in_one_household(user, relative)
        share_library(relative)
        photos(user, 4)
        self.tents = photos(user, 2, left="tent")
        self.example = self.new_photo()
        self.made = {}
        self.heir = self.kept = None

    def __getitem__(self, kind):
        if kind not in self.made:
            self.made[kind] = str(getattr(self, f"_make_{kind}")())
        return self.made[kind]

    def do(self, method, path, **body):
        return call(self.holder, method, path, body)

    def new_photo(self):
        return photos(self.holder, 1, left="tent")[0]

    def tag(self, photo, *names):
        people = call(photo.owner, "patch", f"photos/{photo.id}", {"people": names})["people"]
        return people and people[0]["id"]

    def _make_photo(self):
        return self.example.id

    def _make_picture(self):
        row = as_row(self.example.indexes.get())
        packed = zlib.compress(row.grid.tobytes() + row.embedding.tobytes())
        return example_pictures._signer().sign(urlsafe_b64encode(packed).decode())

    def _make_icon(self):
        return teach(self.holder, "Tent", self.example, LEFT, shared=True)

    def _make_event(self):
        return self.do("post", "events", name="Camp", shared=True, examples=ids(self.example))["id"]

    def _make_person(self):
        return self.tag(self.example, "Ann")

    def _make_album(self):
        album = new_album(self.holder, self.example)
        share(self.holder, album, household="viewer")
        return album

    def _make_owner(self):
        return self.holder.id


def hide(world):
    world.do("post", "hidden", photos=ids(world.example), hidden=True)


def trash(world):
    world.do("delete", f"photos/{world.example.id}")


def empty_the_trash(world):
    world.do("delete", "trash")
    do_the_work()


def purge(world):
    trash(world)
    empty_the_trash(world)


def merge_photo(world):
    world.kept = world.new_photo()
    world.do("post", "duplicates/merge", keep=world.kept.id, ids=ids(world.example))
    do_the_work()


def merge_photo_for_good(world):
    merge_photo(world)
    empty_the_trash(world)


def merge_person(world):
    world.heir = world.tag(world.new_photo(), "Anna")
    world.do("post", f"people/{world['person']}/merge", into=world.heir)


def rename_onto_person(world):
    """Ann is on no photo by then, so her record gives way to the newcomer's."""
    world.tag(world.example)
    world.heir = world.tag(world.new_photo(), "Anna")
    world.do("patch", f"people/{world.heir}", name="Ann")


def untag(world):
    world.tag(world.example)


def delete_icon(world):
    world.do("delete", f"icons/{world['icon']}")


def delete_event(world):
    world.do("delete", f"events/{world['event']}")


def delete_album(world):
    world.do("delete", f"albums/{world['album']}")


def forget_icon(world):
    delete_icon(world)
    Icon.objects.exclude(deleted_at=None).update(deleted_at=timezone.now() - timedelta(days=31))
    forget_deleted_icons()


def forget_event(world):
    delete_event(world)
    Event.objects.exclude(deleted_at=None).update(deleted_at=timezone.now() - timedelta(days=31))
    forget_deleted_events()


def unshare_icon(world):
    world.do("patch", f"icons/{world['icon']}", shared=False)


def unshare_event(world):
    world.do("patch", f"events/{world['event']}", shared=False)


def unshare_album(world):
    share(world.holder, world["album"])


def unshare_library(world):
    share_library(world.relative, False)


def leave(world):
    call(world.relative, "delete", f"household/members/{world.relative.id}")


def disable(world):
    User.objects.filter(id=world.relative.id).update(is_active=False)


def index_anew(world):
    SemanticIndex.objects.update(version=IndexVersion.objects.create(name="next", planes=PLANES))


@dataclass(frozen=True)
class Fate:
    kind: str
    theirs: bool
    befall: Callable
    says: str = ""
    """A part of what the user is told, if anything."""
    lost: bool = False
    """Whether searches must do without the thing."""

    def __str__(self):
        return f"{'their' if self.theirs else 'own'} {self.kind}: {self.befall.__name__}"


def _kept(kind, theirs, *acts, says=""):
    return [Fate(kind, theirs, act, says) for act in acts]


def _lost(kind, theirs, says, *acts):
    return [Fate(kind, theirs, act, says, lost=True) for act in acts]


OWN, THEIRS = False, True
MERGES = merge_photo, merge_photo_for_good
PARTINGS = leave, disable
UNSEEN = "deleted or is no longer shared"
FATES = [
    *_kept("photo", OWN, hide, *MERGES),
    *_kept("photo", OWN, trash, says="is in the trash"),
    *_lost("photo", OWN, "was deleted.", purge),
    *_kept("photo", THEIRS, *MERGES),
    *_lost("photo", THEIRS, UNSEEN, hide, trash, purge, unshare_library, *PARTINGS),
    *_lost("picture", OWN, "indexed anew", index_anew),
    *_kept("icon", OWN, hide, trash, *MERGES),
    *_lost("icon", OWN, "“Tent” was deleted.", delete_icon, forget_icon),
    *_lost("icon", OWN, "“Tent” has nothing left", purge),
    *_kept("icon", THEIRS, hide, trash, unshare_library, *MERGES),
    *_lost("icon", THEIRS, f"“Tent” was {UNSEEN}", delete_icon, unshare_icon, *PARTINGS),
    *_lost("icon", THEIRS, "“Tent” has nothing left", purge),
    *_kept("event", OWN, hide, trash, *MERGES),
    *_kept("event", OWN, purge, says="“Camp” has no example photos"),
    *_lost("event", OWN, "“Camp” was deleted.", delete_event, forget_event),
    *_kept("event", THEIRS, hide, trash, unshare_library, *MERGES),
    *_kept("event", THEIRS, purge, says="“Camp” has no example photos"),
    *_lost("event", THEIRS, f"“Camp” was {UNSEEN}", delete_event, unshare_event, *PARTINGS),
    *_kept("person", OWN, merge_person, rename_onto_person, *MERGES),
    *_kept("person", OWN, untag, purge, says="“Ann” is not tagged"),
    *_kept("person", THEIRS, merge_person, rename_onto_person, *MERGES),
    *_lost("person", THEIRS, "“Ann” is on no photo", untag, trash, unshare_library, *PARTINGS),
    *_kept("album", OWN, purge, *MERGES),
    *_lost("album", OWN, "“Summer” was deleted.", delete_album),
    *_lost("album", THEIRS, f"“Summer” was {UNSEEN}", delete_album, unshare_album, *PARTINGS),
    *_kept("owner", THEIRS, unshare_library, says="relative has no photo that you can see"),
    *_lost("owner", THEIRS, "relative is no longer shared", *PARTINGS),
]


def fates_of(kind):
    return [fate for fate in FATES if fate.kind == kind]
