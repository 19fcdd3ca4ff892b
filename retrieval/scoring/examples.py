"""More like these: from whole photos, or from a box drawn on one."""

import numpy as np
from scipy.special import softmax

from indexing.siglip2 import word_cells as cells
from indexing.siglip2.vectors import unit
from retrieval.scoring import event_model, phrase_match, space
from retrieval.scoring.background import Background
from retrieval.scoring.embeddings import Vectors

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
    library: phrase_match.Rows,
) -> np.ndarray:
    """(N,) in 0..1: whether a photo shows, anywhere, what the photo at `row` shows in a box.

    The box becomes a word icon: mostly the things that it seems to show, partly its own look.
    """
    # Every cell says something of the whole scene, which the user did not point at.
    inside = cells.expand((box_weights - phrase_match.WHOLE_PHOTO / 2) @ word_cells[row])
    photo = embeddings[row] - space.shipped("photos").mean
    things = space.lexicon()
    remainder = cells.remainder(things) @ photo
    shown = softmax(
        phrase_match.SLOPE * (things @ inside + phrase_match.REMAINDER_WEIGHT * remainder)
    )
    thing = unit(unit(shown @ things) + 0.3 * unit(inside)).astype(np.float32)
    evidence = phrase_match.word_evidence(
        embeddings, word_cells, thing, phrase_match.WHOLE_PHOTO, library
    )
    return space.truth(evidence - _STRICTER_THAN_A_WORD)
