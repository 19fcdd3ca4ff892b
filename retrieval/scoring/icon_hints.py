"""What words know of a taught icon: the things that its boxes seem to show, and its name."""

import numpy as np
from scipy.special import softmax

from indexing.learning import teaching
from indexing.learning.teaching import Boxes, Library
from indexing.siglip2 import word_cells
from indexing.siglip2.vectors import unit
from retrieval.scoring import phrase_match, space

_GUESS_TRUST, _NAME_TRUST = 1.1, 3.0
_SHARPNESS = 2.5
# Between these correlations with what the boxes teach, a name goes from ignored to trusted.
_AGREEMENT = (0.2, 0.45)


def word_hints(library: Library, yes: Boxes, name: np.ndarray | None) -> list[np.ndarray]:
    """For `teaching.learn`. `name` is a word's direction (768,), and may well mean nothing."""
    guess = _word_detector(library, _shown(library, yes))
    if name is None:
        return [_GUESS_TRUST * guess]
    named = _word_detector(library, name)
    taught = library.standard(teaching.by_look(library, yes) + guess)
    both = teaching.evidence(named, library.photos) * teaching.evidence(taught, library.photos)
    # The more boxes there are, the less the name has to add.
    trust = np.interp(both.mean(), _AGREEMENT, (0, _NAME_TRUST)) / len(yes) ** 0.4
    return [_GUESS_TRUST * guess, float(trust) * named]


def _shown(library: Library, boxes: Boxes) -> np.ndarray:
    """(768,): a blend of the lexicon's things that stand out in all the boxes."""
    things, width = space.lexicon(), word_cells.DIMENSIONS
    for_cells = word_cells.project(things).T
    for_photo = phrase_match.REMAINDER_WEIGHT * word_cells.remainder(things).T
    photo = boxes.photos.embeddings.mean(axis=0) - space.shipped("photos").mean
    fit = boxes.looks(0.5).mean(axis=0)[-width:] @ for_cells + photo @ for_photo
    usual = library.photos.cells[:, ::3, -width:] @ for_cells
    usual += (library.photos.embeddings @ for_photo)[:, np.newaxis]
    return unit(softmax(_SHARPNESS * fit / usual.std(axis=(0, 1)).clip(1e-3)) @ things)


def _word_detector(library: Library, word: np.ndarray) -> np.ndarray:
    for_cells = np.zeros(library.photos.cells.shape[-1])
    for_cells[-word_cells.DIMENSIONS :] = word_cells.project(word)
    for_photo = phrase_match.REMAINDER_WEIGHT * word_cells.remainder(word)
    return library.standard(teaching.detector(for_cells, for_photo))
