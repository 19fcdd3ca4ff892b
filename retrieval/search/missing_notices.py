"""Saying in plain words what a search has lost."""

from collections import Counter
from typing import Any

from accounts.models import User
from retrieval.search.reference_states import Named, Names, State
from retrieval.search.references import Body, Reference, references, rewritten

Things = dict[Reference, Named]

# How one and several photos are called, by the key under which they stand.
_PHOTOS = {
    "examples": ("An example photo", "example photos"),
    "not_examples": ("A photo that it leaves out", "photos that it leaves out"),
    "region": ("The photo of which it looks for a part", ""),
}
_NAMELESS = {"icon": "An icon", "event": "An event", "album": "An album", "person": "A person"}
_EMPTY = {
    "icon": "has nothing left to learn from",
    "event": "has no example photos",
    "person": "is not tagged on any photo",
    "owner": "has no photo that you can see",
}


def describe_names(user: User, body: Body) -> dict[str, Any]:
    """For a search that is not saved."""
    named = references(body)
    names = Names(user, named)
    things = {reference: names[reference] for reference in named}
    said = describe(things, without_missing(body, things))
    # Searching by an event that has no examples yet is nothing to remark on.
    missing = {reference: thing for reference, thing in things.items() if thing.is_missing}
    return said | {"notes": _sentences(missing)}


def without_missing(body: Body, things: Things) -> Body:
    return rewritten(body, lambda reference: None if things[reference].is_missing else reference.id)


def describe(things: Things, left: Body) -> dict[str, Any]:
    names = [
        {"kind": reference.kind, "id": reference.id, "name": named.name, "state": named.state}
        for reference, named in things.items()
    ]
    return {"names": names, "notes": _sentences(things), "left": left}


def _sentences(things: Things) -> list[str]:
    """One for each thing that is amiss. Photos have no names, and are counted."""
    said = [
        (reference.key, _subject(reference, named), fate)
        for reference, named in things.items()
        if (fate := _fate(reference, named))
    ]
    return [
        f"{subject} {fate[0]}."
        if count == 1 or key not in _PHOTOS
        else f"{count} {_PHOTOS[key][1]} {fate[1]}."
        for (key, subject, fate), count in Counter(said).items()
    ]


def _subject(reference: Reference, named: Named) -> str:
    match reference.kind:
        case "photo":
            return _PHOTOS[reference.key][0]
        case "picture":
            return "The picture that it goes by"
        case "owner":
            return f"The library of {named.name or 'a relative'}"
        case kind if not named.name:
            return f"{_NAMELESS[kind]} that it names"
        case kind:
            return f"The {kind} “{named.name}”"


def _fate(reference: Reference, named: Named) -> tuple[str, str] | None:
    """In the singular and the plural. Of another's thing, all ends sound alike."""
    match named.state:
        case State.TRASHED if reference.key != "not_examples":
            return (
                "is in the trash, and counts until it is deleted for good",
                "are in the trash, and count until they are deleted for good",
            )
        case State.EMPTY | State.BLANK:
            return _EMPTY[reference.kind], ""
        case State.GONE if reference.kind == "picture":
            return "can no longer be read, because the library was indexed anew", ""
        case State.GONE if reference.kind == "owner":
            return "is no longer shared with you", ""
        case State.GONE if reference.kind == "person":
            return "is on no photo that you can see", ""
        case State.DELETED | State.GONE if named.mine:
            return "was deleted", "were deleted"
        case State.GONE:
            return "was deleted or is no longer shared", "were deleted or are no longer shared"
    return None
