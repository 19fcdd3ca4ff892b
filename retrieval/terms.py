"""The truth of a layout's terms. Every kind of term is told apart here, and nowhere else."""

from functools import cache, partial

import numpy as np

from retrieval import layout, phrases, words
from retrieval.layout import Term
from retrieval.space import CUTOFF
from retrieval.viewpoint import Viewpoint


def layout_truth(view: Viewpoint, canvases: list[list[Term]]) -> np.ndarray:
    truth = partial(term_truth, view)
    # The same word in several canvases is worth remembering; a concept is quicker to score again.
    remembered = cache(truth)
    return layout.score_layout(canvases, lambda term: (remembered if term.word else truth)(term))


def term_truth(view: Viewpoint, term: Term) -> np.ndarray:
    """(N,) before negation, scaled so that the term as asked holds from `CUTOFF`."""
    matrices = view.matrices
    if term.word:
        word = phrases.direction(term.word)
        if not len(matrices):
            return view.nothing()
        weights = layout.cell_weights(term.box)
        return words.word_truth(
            matrices.embeddings, matrices.word_cells, word, weights, view.library
        )
    truth = layout.concept_truth(matrices.planes, str(term.concept), term.box)
    return _centred(truth, 1 - layout.DEFAULT_CUTOFF if term.negated else layout.DEFAULT_CUTOFF)


def term_cells(view: Viewpoint, term: Term, position: int) -> np.ndarray:
    """(7, 7) in 0..1: where one photo shows the term's subject."""
    matrices = view.matrices
    if term.word:
        word = phrases.direction(term.word)
        return words.word_map(matrices.embeddings[position], matrices.word_cells[position], word)
    return layout.cell_map(matrices.grids(np.array([position]))[0], str(term.concept))


def _centred(truth: np.ndarray, cutoff: float) -> np.ndarray:
    """A strictly rising map of 0..1 onto itself that takes `cutoff` to `CUTOFF`."""
    weighted = truth * (CUTOFF * (1 - cutoff))
    return weighted / (weighted + (1 - truth) * (cutoff * (1 - CUTOFF)))
