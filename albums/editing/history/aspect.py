"""An aspect is one thing that acts can change, such as a photo's caption."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from albums.models import Photo

Values = dict[UUID, Any]
"""From subjects' ids to plain JSON values. A subject is usually a photo."""

Scope = list[str]


class Change(NamedTuple):
    """What an act asks for: one of the `VERBS`, applied to one aspect of one subject."""

    aspect: str
    subject: UUID
    verb: str
    argument: Any


def plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat()
    return str(value) if isinstance(value, UUID) else value


class Aspect:
    """A step names it as "name" or, with a scope such as a user's id, as "name/scope"."""

    name: str
    # The label of the model whose rows `carry` takes along, if it is not the photo's own.
    relation = ""
    # Whether `writer` has slow work to do, before the database is locked.
    slow = False

    def within(self, *scope: Any) -> str:
        return "/".join([self.name, *map(str, scope)])

    def read(self, scope: Scope, subjects: list[UUID]) -> Values:
        """Subjects that no longer exist are left out."""
        raise NotImplementedError

    def write(self, scope: Scope, values: Values) -> None:
        raise NotImplementedError

    def writer(self, expected: Values) -> Callable[[Scope, Values], None]:
        return self.write

    def reconcile(self, expected: Any, found: Any, wanted: Any) -> Any:
        """An undo wants to replace what it expects. What changed meanwhile, unrecorded, stays."""
        return wanted if found == expected else found

    def carry(self, keeper: Photo, other: Photo) -> Iterable[Change]:
        """What a merge of duplicates takes from the other photo to the keeper."""
        return ()
