"""What has become of the things that searches name, as far as one user may know.

Whatever the user may not see is `gone`, exactly as if it had never been.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Exists, OuterRef, Q, QuerySet
from rest_framework.exceptions import ValidationError

from accounts.models import User
from albums.models import Person, PersonTag
from albums.visibility import family_of, visible_albums, visible_photos
from common.batches import batches
from retrieval.events.condition import is_taught
from retrieval.events.tree import EventTree
from retrieval.icons.available_icons import AvailableIcons
from retrieval.icons.condition import blank_icons
from retrieval.memory.example_pictures import read_picture
from retrieval.search.references import Reference


class State(StrEnum):
    HERE = "here"
    HIDDEN = "hidden"
    TRASHED = "trashed"
    EMPTY = "empty"
    """A person on no photo, an event with no example, or a relative who shares no photo."""
    BLANK = "blank"
    """An icon with nothing left to go by."""
    DELETED = "deleted"
    """The user's own, which they can still restore."""
    GONE = "gone"


@dataclass(frozen=True)
class Named:
    state: State
    name: str = ""
    mine: bool = False

    @property
    def is_missing(self) -> bool:
        return self.state in (State.BLANK, State.DELETED, State.GONE)


Found = Iterator[tuple[object, Named]]


class Names:
    """Looks all the references up at once. Lives for one request."""

    def __init__(self, user: User, references: Iterable[Reference]) -> None:
        by_kind = defaultdict(list)
        for reference in references:
            by_kind[reference.kind].append(reference.id)
        self._found = {
            (kind, str(found_id)): named
            for kind, all_ids in by_kind.items()
            for ids in batches(all_ids)
            for found_id, named in _FINDERS[kind](user, ids)
        }

    def __getitem__(self, reference: Reference) -> Named:
        return self._found.get((reference.kind, reference.id), Named(State.GONE))


def known_people(user: User) -> QuerySet[Person]:
    """With whether each is `tagged` on a photo that the user may see."""
    tags = PersonTag.objects.filter(person=OuterRef("pk"))
    seen = tags.filter(Exists(visible_photos(user).filter(id=OuterRef("photo"))))
    return Person.objects.annotate(tagged=Exists(seen)).filter(Q(owner=user) | Q(tagged=True))


def _photos(user: User, ids: list[str]) -> Found:
    photos = visible_photos(user).filter(id__in=ids)
    for photo_id, owner, hidden, trashed in photos.values_list(
        "id", "owner", "hidden", "trashed_at"
    ):
        state = State.TRASHED if trashed else State.HIDDEN if hidden else State.HERE
        yield photo_id, Named(state, mine=owner == user.id)


def _pictures(user: User, tokens: list[str]) -> Found:
    for token in tokens:
        try:
            read_picture(token)
        except ValidationError:
            continue
        yield token, Named(State.HERE)


def _icons(user: User, ids: list[str]) -> Found:
    usable = [icon for icon in AvailableIcons(user) if str(icon.id) in ids]
    blank = blank_icons(usable)
    for icon in usable:
        state = State.BLANK if icon.id in blank else State.HERE
        yield icon.id, Named(state, icon.name, icon.owner_id == user.id)
    for icon in user.icons.filter(id__in=ids).exclude(deleted_at=None):
        yield icon.id, Named(State.DELETED, icon.name, mine=True)


def _events(user: User, ids: list[str]) -> Found:
    tree = EventTree(user)
    for event in tree:
        if str(event.id) in ids:
            state = State.HERE if is_taught(tree, event) else State.EMPTY
            yield event.id, Named(state, event.name, event.owner_id == user.id)
    for event in user.events.filter(id__in=ids).exclude(deleted_at=None):
        yield event.id, Named(State.DELETED, event.name, mine=True)


def _people(user: User, ids: list[str]) -> Found:
    people = list(known_people(user).filter(id__in=ids))
    # Those of one name are one person, so a relative's tags count too.
    namesakes = known_people(user).filter(folded_name__in=[one.folded_name for one in people])
    tagged = set(namesakes.filter(Q(tagged=True)).values_list("folded_name", flat=True))
    for person in people:
        state = State.HERE if person.folded_name in tagged else State.EMPTY
        yield person.id, Named(state, person.name, person.owner_id == user.id)


def _albums(user: User, ids: list[str]) -> Found:
    for album in visible_albums(user).filter(id__in=ids):
        yield album.id, Named(State.HERE, album.name, album.owner_id == user.id)


def _owners(user: User, ids: list[str]) -> Found:
    for member in family_of(user).filter(id__in=ids):
        shares_some = member == user or visible_photos(user).filter(owner=member).exists()
        yield member.id, Named(State.HERE if shares_some else State.EMPTY, member.username)


_FINDERS: dict[str, Callable[[User, list[str]], Found]] = {
    "photo": _photos,
    "picture": _pictures,
    "icon": _icons,
    "event": _events,
    "person": _people,
    "album": _albums,
    "owner": _owners,
}
