"""Finding typed words in what is written about photos: whole words, in any order."""

import re
from functools import lru_cache

from django.db.models import QuerySet

from accounts.text import fold
from albums.models import Photo
from retrieval.paging import ROW
from retrieval.verdict import PhotoRow

# Not `\w`, which would cut Indic words at their vowel signs. A run of digits is a word of its own.
_LETTER = r"[^\x00-@\[-`{-¿\u2000-\u206f\u3000-\u3003]"
# So is a hash, or the letters of generated file names would spell "bed" and "face".
_WORD = re.compile(rf"[0-9a-f]{{10,}}(?![0-9a-z])|[0-9]+|{_LETTER}+")
# Thai, Lao, Chinese and Japanese use no spaces, and Korean joins particles to its words.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1100-\u11ff\u2e80-\u9fff]")
_WORDS_IN_SQL = 4


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def mentioning(photos: QuerySet[Photo], text: str) -> tuple[list[PhotoRow], list[PhotoRow]]:
    """The photos with a name, keyword or the like that is the text; then others with its words."""
    wanted = words_of(text)
    if not wanted:
        return [], []
    by_length = sorted(set(wanted), key=len)
    for word in by_length[-_WORDS_IN_SQL:]:
        photos = photos.filter(search_text__contains=word)
    occurs = re.compile("|".join(map(re.escape, by_length))).search

    # Thousands of photos can share a place or a keyword, which is then read only once.
    @lru_cache(maxsize=1000)
    def judged(*lines: str) -> list[PhotoRow] | None:
        worded = [_WORD.findall(line) for line in lines]
        if wanted in worded:
            return exact
        missing = set(wanted).difference(*worded)
        inside = all(_UNSPACED.search(word) and word in "\n".join(lines) for word in missing)
        return partial if inside else None

    exact: list[PhotoRow] = []
    partial: list[PhotoRow] = []
    for photo_id, row, written in photos.values_list("id", ROW, "search_text").iterator():
        lines = written.split("\n")
        without_extension = lines[0].rpartition(".")[0]
        if (found := judged(*filter(occurs, [*lines, without_extension]))) is not None:
            found.append((photo_id, row))
    return exact, partial


def begins_a_word(typed: str, name: str) -> bool:
    """Whether someone who has typed this much may be on their way to the name."""
    start, whole = " ".join(words_of(typed)), " ".join(words_of(name))
    return start in whole if _UNSPACED.search(start) else f" {start}" in f" {whole}"
