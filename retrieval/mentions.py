"""Finding typed words in what is written about photos: whole words, in any order."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from uuid import UUID

import numpy as np
from django.db.models import QuerySet

from accounts.text import fold
from albums.journal.mirror import ID, Column, Mirror, Table
from albums.models import Photo
from albums.recent import Recent
from retrieval.matrices import Matrices
from retrieval.viewpoint import ROW_ID

# Not `\w`, which would cut Indic words at their vowel signs. A run of digits is a word of its own.
_LETTER = r"[^\x00-@\[-`{-¿\u2000-\u206f\u3000-\u3003]"
# So is a hash, or the letters of generated file names would spell "bed" and "face".
_WORD = re.compile(rf"[0-9a-f]{{10,}}(?![0-9a-z])|[0-9]+|{_LETTER}+")
# Thai, Lao, Chinese and Japanese use no spaces, and Korean joins particles to its words.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1100-\u11ff\u2e80-\u9fff]")
# Once this few photos are left, looking at each beats another pass over all the text.
_FEW = 5000


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def begins_a_word(typed: str, name: str) -> bool:
    """Whether someone who has typed this much may be on their way to the name."""
    start, whole = " ".join(words_of(typed)), " ".join(words_of(name))
    return start in whole if _UNSPACED.search(start) else f" {start}" in f" {whole}"


@dataclass(frozen=True)
class Mentioned:
    """Some photos. There may be tens of thousands, as when a family searches for its home town."""

    positions: np.ndarray
    """In the matrices."""
    unindexed: list[UUID]


class _Identities:
    def __init__(self, table: Table) -> None:
        self.hashes = table["identity"]


class Writings:
    """What is written about everybody's photos, as one run of bytes. Photos go by position."""

    def __init__(self, table: Table) -> None:
        self.table, self._texts = table, table["text"]
        self._ends = np.fromiter(map(len, self._texts), np.int64).cumsum()
        self._bytes = np.frombuffer(b"".join(self._texts), np.uint8)
        self._masks: Recent[np.ndarray] = Recent(16)

    def holding(self, parts: list[str], among: np.ndarray | None = None) -> np.ndarray:
        """The photos with all these parts of `_spaced` text."""
        found = np.arange(len(self._ends)) if among is None else among
        for part in sorted({part.encode() for part in parts}, key=len, reverse=True):
            if len(found) <= _FEW:
                found = found[np.fromiter((part in text for text in self._texts[found]), bool)]
            else:
                found = found[self._scan(part)[found]]
        return found

    def among(self, some: _Identities) -> np.ndarray:
        """(N,) booleans."""
        return self._masks.get(some, lambda: np.isin(self.table["identity"], some.hashes))

    def copies_of(self, positions: np.ndarray) -> np.ndarray:
        """(N,) booleans: those photos, and every other with the same content as one of them."""
        chosen = np.zeros(len(self._ends), bool)
        chosen[self._content_numbers[positions]] = True
        return chosen[self._content_numbers]

    @cached_property
    def _content_numbers(self) -> np.ndarray:
        return np.unique_inverse(self.table["content"]).inverse_indices

    def photo_ids(self, positions: np.ndarray) -> list[UUID]:
        return [UUID(text.decode()) for text in self.table["id"][positions]]

    def _scan(self, part: bytes) -> np.ndarray:
        text, room = self._bytes, max(len(self._bytes) - len(part) + 1, 0)
        # Most parts start with a space, which would rule out little.
        first, *others = sorted(range(len(part)), key=lambda at: part[at] in b" \n")
        fits = text[first:][:room] == part[first]
        for at in others[:1]:
            fits &= text[at:][:room] == part[at]
        starts = np.flatnonzero(fits)
        for at in others[1:]:
            starts = starts[text[starts + at] == part[at]]
        holds = np.zeros(len(self._ends), bool)
        holds[np.searchsorted(self._ends, starts, "right")] = True
        return holds


@lru_cache(maxsize=1000)
def _spaced_line(line: str) -> str:
    return f" {' '.join(_WORD.findall(line))} "


def _spaced(search_text: str) -> bytes:
    """Each line between line breaks and each word between spaces. A name may lack its extension."""
    lines = search_text.split("\n")
    lines.append(lines[0].rpartition(".")[0])
    return "\n".join(["", *map(_spaced_line, dict.fromkeys(lines)), ""]).encode()


_IDENTITY = Column(ID.source, np.int64, hash)
_writings = Mirror(
    Writings,
    identity=_IDENTITY,
    id=ID,
    row=ROW_ID,
    text=Column("search_text", object, _spaced),
)
_identities = Mirror(_Identities, identity=_IDENTITY)


def writings() -> Writings:
    return _writings.of(Photo.objects.all())


def mentioning(
    photos: QuerySet[Photo], text: str, matrices: Matrices
) -> tuple[Mentioned, Mentioned]:
    """The photos with a name, keyword or the like that is the text; then others with its words.

    A file that relatives both hold is found by what is said of any of its copies among `photos`.
    """
    wanted, written = words_of(text), writings()
    parts = [word if _UNSPACED.search(word) else f" {word} " for word in wanted]
    if not parts or not len(found := written.holding(parts)):
        nothing = Mentioned(np.empty(0, np.int64), [])
        return nothing, nothing
    allowed = written.among(_identities.of(photos))
    found = found[allowed[found]]
    exact = written.copies_of(written.holding([f"\n {' '.join(wanted)} \n"], found))

    def listed(chosen: np.ndarray) -> Mentioned:
        positions = np.flatnonzero(chosen & allowed)
        located = matrices.locate(written.table["row"][positions])
        return Mentioned(located[located >= 0], written.photo_ids(positions[located < 0]))

    return listed(exact), listed(written.copies_of(found) & ~exact)


def may_complete(word: str, most: int) -> list[UUID] | None:
    """Everybody's photos with a word that begins so, or None if there are more than `most`."""
    written = writings()
    found = written.holding([word if _UNSPACED.search(word) else f" {word}"])
    return written.photo_ids(found) if len(found) <= most else None
