"""Text as words, and what is written about many photos as one array of numbered words."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import count

import numpy as np

from accounts.text import fold

# Not `\w`, which would cut Indic words at their vowel signs. A run of digits is a word of its own.
_LETTER = r"[^\x00-@\[-`{-¿\u2000-\u206f\u3000-\u3003]"
# So is a hash, or the letters of generated file names would spell "bed" and "face".
_WORD = re.compile(rf"[0-9a-f]{{10,}}(?![0-9a-z])|[0-9]+|{_LETTER}+")
# Thai, Lao, Chinese and Japanese use no spaces, and Korean joins particles to its words.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1100-\u11ff\u2e80-\u9fff]")

_LINE_BREAK = 0
_numbers: defaultdict[str, int] = defaultdict(count(1).__next__)


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def begins_a_word(typed: str, name: str) -> bool:
    """Whether someone who has typed this much may be on their way to the name."""
    start, whole = " ".join(words_of(typed)), " ".join(words_of(name))
    return start in whole if _UNSPACED.search(start) else f" {start}" in f" {whole}"


def numbered(search_text: str) -> bytes:
    """A photo's lines, each between line breaks. Its name also stands without the extension."""
    lines = search_text.split("\n")
    lines.append(lines[0].rpartition(".")[0])
    return b"".join(map(_numbered_line, dict.fromkeys(["", *lines])))


@lru_cache(maxsize=1000)
def _numbered_line(line: str) -> bytes:
    return np.array([*map(_numbers.__getitem__, _WORD.findall(line)), _LINE_BREAK], "i4").tobytes()


class Concordance:
    """Answers are (N,) booleans, for the N `numbered` texts."""

    def __init__(self, texts: np.ndarray) -> None:
        self._ends = np.fromiter(map(len, texts), np.int64, len(texts)).cumsum() // 4
        self._words = np.frombuffer(b"".join(texts), "i4")

    def with_words(self, words: list[str]) -> np.ndarray:
        """In any order. A word of a script with no spaces may stand inside another."""
        found = np.ones(len(self._ends), bool)
        for word in sorted(set(words), key=len, reverse=True):
            if found.any():
                found &= self.completing(word) if _UNSPACED.search(word) else self._with_word(word)
        return found

    def with_line(self, words: list[str]) -> np.ndarray:
        """A name, keyword or the like that is just these words."""
        first, *others = (_numbers.get(word, -1) for word in words)
        starts = np.flatnonzero(self._words == first)
        # A line break ends every text, so no comparison runs past the last.
        for offset, number in [(-1, _LINE_BREAK), *enumerate([*others, _LINE_BREAK], 1)]:
            starts = starts[self._words[starts + offset] == number]
        return self._texts_at(starts)

    def completing(self, typed: str) -> np.ndarray:
        fits = str.__contains__ if _UNSPACED.search(typed) else str.startswith
        numbers = [_numbers[word] for word in list(_numbers) if fits(word, typed)]
        return self._texts_at(np.flatnonzero(np.isin(self._words, numbers)))

    def _with_word(self, word: str) -> np.ndarray:
        return self._texts_at(np.flatnonzero(self._words == _numbers.get(word, -1)))

    def _texts_at(self, places: np.ndarray) -> np.ndarray:
        found = np.zeros(len(self._ends), bool)
        found[np.searchsorted(self._ends, places, "right")] = True
        return found
