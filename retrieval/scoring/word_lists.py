"""Text as words, and what is written about many photos as one array of numbered words."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import count

import numpy as np

from common.text import fold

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


class Passage:
    """Some `numbered` texts, end to end."""

    def __init__(self, texts: np.ndarray) -> None:
        self._ends = np.fromiter(map(len, texts), np.int64, len(texts)).cumsum() // 4
        self._words = np.frombuffer(b"".join(texts), "i4")

    def texts_at(self, find: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """`find` gives places among the words."""
        found = np.zeros(len(self._ends), bool)
        found[self._ends.searchsorted(find(self._words), "right")] = True
        return found


class Concordance:
    """Answers are (N,) booleans, for the N texts of all the passages."""

    def __init__(self, passages: list[Passage]) -> None:
        self._passages = passages

    def with_words(self, words: list[str]) -> np.ndarray:
        """In any order. A word of a script with no spaces may stand inside another."""
        each = map(self._with_word, sorted(set(words), key=len, reverse=True))
        found = next(each)
        while found.any() and (more := next(each, None)) is not None:
            found &= more
        return found

    def with_line(self, words: list[str]) -> np.ndarray:
        """A name, keyword or the like that is just these words."""
        first, *others = (_numbers.get(word, -1) for word in words)

        def find(numbers: np.ndarray) -> np.ndarray:
            starts = np.flatnonzero(numbers == first)
            # A line break ends every text, so no comparison runs past the last.
            for offset, number in [(-1, _LINE_BREAK), *enumerate([*others, _LINE_BREAK], 1)]:
                starts = starts[numbers[starts + offset] == number]
            return starts

        return self._texts_at(find)

    def completing(self, typed: str) -> np.ndarray:
        fits = str.__contains__ if _UNSPACED.search(typed) else str.startswith
        wanted = np.array([_numbers[word] for word in list(_numbers) if fits(word, typed)], "i4")
        return self._texts_at(lambda numbers: np.flatnonzero(np.isin(numbers, wanted)))

    def _with_word(self, word: str) -> np.ndarray:
        if _UNSPACED.search(word):
            return self.completing(word)
        number = _numbers.get(word, -1)
        return self._texts_at(lambda numbers: np.flatnonzero(numbers == number))

    def _texts_at(self, find: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        return np.concatenate([passage.texts_at(find) for passage in self._passages])
