"""Search by words: a phrase against whole photos, and any word as an icon in a box.

Truths are in 0..1 and match from `space.CUTOFF`. `library` names the rows that the user may see,
as a boolean mask (N,) or as row numbers. No other row affects their truths.
"""

from collections.abc import Callable, Sequence

import numpy as np

from indexing.siglip2 import word_cells as cells
from indexing.siglip2.vectors import unit
from retrieval.scoring import space
from retrieval.scoring.embeddings import Vectors, part_of

Encode = Callable[[Sequence[str]], np.ndarray]
Rows = np.ndarray | slice

EVERY_ROW = slice(None)
WHOLE_PHOTO = np.full(49, 1 / 49, np.float32)
# Log odds for each unit of cosine.
SLOPE = 42.0
# Cells are read for this many photos at most: those whose embeddings suit the word best.
SHORTLIST = 20_000
TEXT_SHORTLIST = 1000

_SAME_THING = 0.45
_PEAK_SHARPNESS = 1.4
_COMMONNESS_WEIGHT = 1.2
REMAINDER_WEIGHT = 0.55
_ICON_CUTOFF = 0.16
_PHOTOS_AT_ONCE = 256


def prompts(text: str) -> list[str]:
    text = " ".join(text.split())
    return [text, f"this is a photo of {text}."]


def vector(encode: Encode, text: str) -> np.ndarray:
    return unit(encode(prompts(text)).sum(axis=0))


def direction(encode: Encode, text: str) -> np.ndarray:
    """(768,), of unit length: what sets this text apart from other words. Worth caching."""
    found = space.word_direction(vector(encode, text), space.shipped("words"), space.languages())
    # The model knows English best, so a close translation borrows from the English word.
    things = space.lexicon()
    nearest = things[np.argmax(things @ found)]
    return unit(found + 3 * max(float(nearest @ found) - _SAME_THING, 0) * nearest)


def text_truth(
    embeddings: Vectors, word_cells: np.ndarray, phrase: np.ndarray, library: Rows
) -> np.ndarray:
    """(N,) from embeddings (N, 768), word cells (N, 49, 64) and a phrase's `direction`."""
    scores = embeddings @ phrase
    evidence = SLOPE * (scores - text_cutoff(phrase, scores[library]))
    # An embedding says little of small things and backdrops, so the best photos' cells add theirs.
    best = _best_rows(scores, library, TEXT_SHORTLIST)
    in_cells = _Icon(phrase).in_box(embeddings, word_cells, best, WHOLE_PHOTO)
    evidence[best] += 0.35 * np.logaddexp(0, in_cells + 0.5)
    return space.truth(evidence)


def text_cutoff(phrase: np.ndarray, scores: np.ndarray) -> float:
    """The cosine from which a photo matches, given the cosines (M,) of the user's own photos.

    The best photo must clear a bar, or else the thing is taken to be absent. Once it does, photos
    about half as good are shown with it. One fixed cutoff either lets in absent things or loses
    most present ones. The coefficients were fitted on the training halves.
    """
    photos = space.shipped("photos")
    typical, spread = float(phrase @ photos.mean), photos.deviation(phrase)
    best = float(scores.max(initial=0))
    many = float(np.quantile(scores[:: 1 + len(scores) // 5000], 0.9)) if len(scores) else 0
    # Chance matches get better as a library grows, and long phrases score lower everywhere.
    bar = 0.117 + 0.028 * np.log10(np.clip(len(scores), 8, 2000)) + 1.2 * min(typical, 0)
    # Common things, such as people and grass, lift many photos a little and none of them much.
    bar -= 0.65 * spread + 0.55 * many
    related = 0.05 + 0.64 * min(best, 0.28) - 1.45 * spread
    return float(max(related, bar - 9 * max(best - bar, 0)))


def word_truth(
    embeddings: Vectors,
    word_cells: np.ndarray,
    word: np.ndarray,
    box_weights: np.ndarray,
    library: Rows,
) -> np.ndarray:
    """(N,): whether a word's thing is present in a box, however little of it the thing fills.

    `word_cells` is int8 (N, 49, 64), `word` a `direction`, and `box_weights` (49,) each cell's
    share of the box. Photos beyond the shortlist are judged by their embeddings alone.
    """
    return space.truth(word_evidence(embeddings, word_cells, word, box_weights, library))


def word_evidence(
    embeddings: Vectors,
    word_cells: np.ndarray,
    word: np.ndarray,
    box_weights: np.ndarray,
    library: Rows,
) -> np.ndarray:
    """`word_truth` as log odds."""
    overall = embeddings @ word
    rows = _best_rows(overall, library, SHORTLIST)
    evidence = _Icon(word).in_box(embeddings, word_cells, rows, box_weights)
    # The shortlist's weakest quarter is the best guide to the photos that just missed it.
    weakest = _best_rows(-overall[rows], EVERY_ROW, 1 + len(rows) // 4)
    shift = np.median(evidence[weakest] - SLOPE * overall[rows[weakest]]) if len(rows) else 0
    estimates = SLOPE * overall + np.float32(shift)
    estimates[rows] = evidence
    return estimates


def word_map(embedding: np.ndarray, word_cells: np.ndarray, word: np.ndarray) -> np.ndarray:
    """(7, 7) in 0..1: where one photo, with its embedding (768,) and its cells, shows a word."""
    evidence = _Icon(word).in_cells(embedding[None], word_cells.reshape(1, 49, -1))
    return space.truth(evidence).reshape(7, 7)


def _best_rows(scores: np.ndarray, library: Rows, count: int) -> np.ndarray:
    rows = np.arange(len(scores))[library]
    if len(rows) <= count:
        return rows
    return np.sort(rows[np.argpartition(scores[rows], -count)[-count:]])


class _Icon:
    """A word's log odds. The photo's embedding answers for what compression took from its cells."""

    def __init__(self, word: np.ndarray) -> None:
        self._for_cells = SLOPE * cells.project(word)
        self._for_photo = SLOPE * REMAINDER_WEIGHT * cells.remainder(word)
        self._bias = SLOPE * (_COMMONNESS_WEIGHT * cells.average(word) - _ICON_CUTOFF) - float(
            self._for_photo @ space.shipped("photos").mean
        )

    def in_cells(self, embeddings: Vectors, word_cells: np.ndarray) -> np.ndarray:
        """(n, 49)."""
        flat = word_cells.reshape(-1, word_cells.shape[-1]).astype(np.float32)
        local = (flat @ self._for_cells).reshape(len(word_cells), -1)
        return local + (embeddings @ self._for_photo + self._bias)[:, None]

    def in_box(
        self,
        embeddings: Vectors,
        word_cells: np.ndarray,
        rows: np.ndarray,
        box_weights: np.ndarray,
    ) -> np.ndarray:
        """For each of `rows`, a soft maximum over the box, whose edge cells count for less."""
        inside = (box_weights / box_weights.max()) ** 2
        odds = np.empty(len(rows), np.float32)
        # Small batches stay in the processor's cache while their bytes become floats.
        for start in range(0, len(rows), _PHOTOS_AT_ONCE):
            batch = rows[start : start + _PHOTOS_AT_ONCE]
            evidence = self.in_cells(part_of(embeddings, batch), word_cells.take(batch, axis=0))
            odds[start : start + len(batch)] = np.exp(_PEAK_SHARPNESS * evidence) @ inside
        return np.log(odds) / _PEAK_SHARPNESS
