"""What is left of saved searches, once what they name has been merged, deleted or unshared.

The stored body never changes, so a search is whole again as soon as the thing is back.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from accounts.models import User
from albums.editing.models import Merger
from common.batches import batches
from common.text import fold
from retrieval.saved.models import SavedSearch
from retrieval.search.missing_notices import Things, without_missing
from retrieval.search.reference_states import Named, Names, State, known_people
from retrieval.search.references import Body, Reference, asks_for_something, references, rewritten

# These say where to look. Without one, the search would spread over the whole library.
_SCOPES = {"album", "owner"}
# These say what to look for. Dates, kinds and favourites alone fit too much.
_SUBJECTS = {"event", "examples", "picture", "region", "people", "bounds", "album"}

Mergers = dict[str, tuple[str, datetime]]
"""From the id of what was merged to the id of what was kept, and when."""


@dataclass
class Remains:
    whole: Body
    """The search with its merges followed."""
    left: Body
    """That, less what is missing."""
    things: Things
    """All that `whole` names."""
    remembered: dict[str, Any]
    """For `SavedSearch.names`."""

    @property
    def is_complete(self) -> bool:
        return not any(named.is_missing for named in self.things.values())

    @property
    def runnable(self) -> Body | None:
        """None if what is left would find far more than was ever asked for."""
        lost = self.whole.keys() - self.left.keys() - {"not_examples"}
        return None if lost & _SCOPES or (lost and not _has_subject(self.left)) else self.left


def remains_of(user: User, searches: list[SavedSearch]) -> list[Remains]:
    """For searches of one user. What they name is looked up together."""
    named = {reference for search in searches for reference in references(search.body)}
    mergers = _mergers({r.id for r in named if r.kind in ("photo", "person")})
    lines = [
        {one: _line(one, mergers, search.saved_at) for one in references(search.body)}
        for search in searches
    ]
    names = Names(user, (one for each in lines for line in each.values() for one in line))
    return [_remains(user, *each, names) for each in zip(searches, lines, strict=True)]


def _remains(
    user: User, search: SavedSearch, lines: dict[Reference, list[Reference]], names: Names
) -> Remains:
    things: Things = {}
    remembered = dict(search.names)

    def follow(reference: Reference) -> str:
        line = lines[reference]
        for one in line:
            if names[one].state not in (State.GONE, State.EMPTY) and one.kind != "picture":
                remembered[one.id] = {"name": names[one].name, "mine": names[one].mine}
        heir = _heir(line, names)
        named = _as_remembered(heir, names[heir], remembered.get(heir.id))
        if heir.kind == "person" and named.is_missing:
            heir, named = _namesake(user, heir, named)
        things[heir] = named
        return heir.id

    whole = rewritten(search.body, follow)
    return Remains(whole, without_missing(whole, things), things, remembered)


def _mergers(ids: set[str]) -> Mergers:
    found: Mergers = {}
    while ids:
        rows = [row for some in batches(ids) for row in Merger.objects.filter(gone__in=some)]
        found |= {str(row.gone): (str(row.kept), row.at) for row in rows}
        ids = {str(row.kept) for row in rows} - found.keys()
    return found


def _line(reference: Reference, mergers: Mergers, since: datetime) -> list[Reference]:
    """The thing, then what it was merged into after that time, and so on."""
    line = [reference]
    while (merger := mergers.get(line[-1].id)) and merger[1] > since:
        since = merger[1]
        line.append(reference._replace(id=merger[0]))
    return line


def _heir(line: list[Reference], names: Names) -> Reference:
    """A duplicate that was taken out of the trash again stands for itself."""
    there = [one for one in line if not names[one].is_missing]
    kept = (one for one in there if one.kind == "photo" and names[one].state != State.TRASHED)
    return next(kept, there[-1] if there else line[0])


def _as_remembered(reference: Reference, named: Named, memory: dict[str, Any] | None) -> Named:
    if named.state == State.GONE:
        return replace(named, **memory or {})
    # An event that never had examples has lost none.
    if reference.kind == "event" and named.state == State.EMPTY and not memory:
        return replace(named, state=State.HERE)
    return named


def _namesake(user: User, reference: Reference, named: Named) -> tuple[Reference, Named]:
    """All who have one name are one person, whoever tagged them."""
    person = known_people(user).filter(folded_name=fold(named.name)).order_by("id").first()
    if person is None:
        return reference, named
    namesake = reference._replace(id=str(person.id))
    return namesake, Names(user, [namesake])[namesake]


def _has_subject(body: Body) -> bool:
    words = any(fold(str(body.get(key, ""))) for key in ("text", "place"))
    drawn = "layout" in body and all(map(asks_for_something, body["layout"]))
    return words or drawn or not _SUBJECTS.isdisjoint(body)
