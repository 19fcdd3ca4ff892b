"""More like these: from whole photos, or from a box drawn on one."""

import numpy as np
from scipy.special import softmax

from indexing.siglip2 import word_cells as cells
from indexing.siglip2.vectors import unit
from retrieval import event_model, space, words
from retrieval.background import Background
from retrieval.embeddings import Vectors

_STRICTER_THAN_A_WORD = 2.5


def example_truth(
    embeddings: Vectors, background: Background, examples: np.ndarray, rejected: np.ndarray
) -> np.ndarray:
    """(N,) in 0..1 for embeddings (N, 768). `rejected` (n, 768), "not this", may be empty."""
    return event_model.learn(background, None, examples, rejected).truth(embeddings)


def region_truth(
    embeddings: Vectors,
    word_cells: np.ndarray,
    row: int,
    box_weights: np.ndarray,
    library: words.Rows,
) -> np.ndarray:
    """(N,) in 0..1: whether a photo shows, anywhere, what the photo at `row` shows in a box.

    The box becomes a word icon: mostly the things that it seems to show, partly its own look.
    """
    # Every cell says something of the whole scene, which the user did not point at.
    inside = cells.expand((box_weights - words.WHOLE_PHOTO / 2) @ word_cells[row])
    photo = embeddings[row] - space.shipped("photos").mean
    things = space.lexicon()
    remainder = cells.remainder(things) @ photo
    shown = softmax(words.SLOPE * (things @ inside + words.REMAINDER_WEIGHT * remainder))
    thing = unit(unit(shown @ things) + 0.3 * unit(inside)).astype(np.float32)
    evidence = words.word_evidence(embeddings, word_cells, thing, words.WHOLE_PHOTO, library)
    return space.truth(evidence - _STRICTER_THAN_A_WORD)
