"""Finding typed words in what is written about photos: whole words, in any order."""

from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import chain
from uuid import UUID

import numpy as np
from django.db.models import QuerySet

from albums.journal.mirror import ID, Column, Mirror
from albums.journal.parts import Part, Table, column
from albums.models import Photo
from common.recent import Recent
from retrieval.memory.matrices import Matrices
from retrieval.memory.viewpoint import ROW_ID
from retrieval.scoring.word_lists import Concordance, Passage, numbered, words_of

_NOT_ASKED = -1


@dataclass(frozen=True)
class Mentioned:
    """Some photos. There may be tens of thousands, as when a family searches for its home town."""

    positions: np.ndarray
    """In the matrices."""
    unindexed: list[UUID]


class _Identities:
    def __init__(self, parts: list[Part]) -> None:
        self._hashes = np.sort(column(parts, "identity"))

    def has(self, hashes: np.ndarray) -> np.ndarray:
        ends = np.searchsorted(self._hashes, hashes, "right")
        return self._hashes[ends - 1] == hashes if len(self._hashes) else ends > 0


def _passage(table: Table) -> Passage:
    return Passage(table["text"])


class _Writings:
    """What is written about everybody's photos, held once. Some of them are (N,) booleans."""

    def __init__(self, parts: list[Part]) -> None:
        self._parts = parts
        self._column = cache(partial(column, parts))
        self.concordance = Concordance([part.derived(_passage) for part in parts])
        self._answers: Recent[np.ndarray] = Recent(16)

    def among(self, photos: np.ndarray, some: _Identities) -> np.ndarray:
        """Each photo is looked up only once, and only when a search has found it."""
        answers = self._answers.get(some, lambda: np.full(len(photos), _NOT_ASKED, np.int8))
        new = np.flatnonzero(photos & (answers == _NOT_ASKED))
        answers[new] = some.has(self._column("identity")[new])
        return photos & (answers == 1)

    def with_copies(self, photos: np.ndarray) -> np.ndarray:
        twins, contents = self._twins
        together = photos.copy()
        together[twins] = np.isin(contents, contents[photos[twins]])
        return together

    def ids(self, photos: np.ndarray) -> list[UUID]:
        each = np.split(photos, np.cumsum([len(part) for part in self._parts[:-1]], dtype=int))
        texts = (part.table["id"][chosen] for part, chosen in zip(self._parts, each, strict=True))
        return [UUID(text.decode()) for text in chain(*texts)]

    def located(self, photos: np.ndarray, matrices: Matrices) -> Mentioned:
        chosen = np.flatnonzero(photos)
        positions = matrices.locate(self._column("row")[chosen])
        unindexed = np.zeros_like(photos)
        unindexed[chosen[positions < 0]] = True
        return Mentioned(positions[positions >= 0], self.ids(unindexed))

    @cached_property
    def _twins(self) -> tuple[np.ndarray, np.ndarray]:
        """The photos whose content another has too, and those contents."""
        contents = self._column("content")
        ordered = np.sort(contents)
        twins = np.flatnonzero(np.isin(contents, ordered[1:][ordered[1:] == ordered[:-1]]))
        return twins, contents[twins]


_IDENTITY = Column(ID.source, np.int64, hash)
_identities = Mirror(_Identities, queries=16, identity=_IDENTITY)
_writings = Mirror(
    _Writings, identity=_IDENTITY, id=ID, row=ROW_ID, text=Column("search_text", object, numbered)
)


def writings() -> _Writings:
    return _writings.of(Photo.objects.all())


def mentioning(
    photos: QuerySet[Photo], text: str, matrices: Matrices
) -> tuple[Mentioned, Mentioned]:
    """The photos with a name, keyword or the like that is the text; then others with its words.

    A file that relatives both hold is found by what is said of any of its copies among `photos`.
    """
    wanted, written = words_of(text), writings()
    if not wanted or not (found := written.concordance.with_words(wanted)).any():
        nothing = Mentioned(np.empty(0, np.int64), [])
        return nothing, nothing
    allowed = written.among(written.with_copies(found), _identities.of(photos))
    exact = written.with_copies(written.concordance.with_line(wanted) & allowed)
    rest = written.with_copies(found & allowed) & ~exact
    return written.located(exact & allowed, matrices), written.located(rest & allowed, matrices)


def may_complete(word: str, most: int) -> list[UUID] | None:
    """Everybody's photos with a word that begins so, or None if there are more than `most`."""
    written = writings()
    found = written.concordance.completing(word)
    return written.ids(found) if found.sum() <= most else None
