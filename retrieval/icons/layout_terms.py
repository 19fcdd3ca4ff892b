"""The truth of a layout's terms. Every kind of term is told apart here, and nowhere else."""

from functools import cache, partial

import numpy as np

from indexing.row import GRID
from retrieval.icons.truth import IconTerm, icon_cells, icon_truth, taught_planes
from retrieval.memory import text_encoder
from retrieval.memory.viewpoint import Viewpoint
from retrieval.scoring import layout, phrase_match
from retrieval.scoring.layout import Term
from retrieval.scoring.space import CUTOFF


def layout_truth(view: Viewpoint, canvases: list[list[Term]]) -> np.ndarray:
    truth = partial(term_truth, view)
    # The same word or icon in several canvases is worth remembering; a concept is quick to score.
    remembered = cache(truth)
    return layout.score_layout(canvases, lambda term: (truth if term.concept else remembered)(term))


def term_truth(view: Viewpoint, term: Term) -> np.ndarray:
    """(N,) before negation, scaled so that the term as asked holds from `CUTOFF`."""
    matrices = view.matrices
    if isinstance(term, IconTerm):
        return icon_truth(view, term)
    if term.word:
        word = text_encoder.direction(term.word)
        if not len(matrices):
            return view.nothing()
        weights = layout.cell_weights(term.box)
        return phrase_match.word_truth(
            matrices.embeddings, matrices.word_cells, word, weights, view.library
        )
    concept = str(term.concept)
    truth = layout.concept_truth(taught_planes(view, concept), concept, term.box)
    return _centred(truth, 1 - layout.DEFAULT_CUTOFF if term.negated else layout.DEFAULT_CUTOFF)


def term_cells(view: Viewpoint, term: Term, position: int) -> np.ndarray:
    """(7, 7) in 0..1: where one photo shows the term's subject."""
    matrices = view.matrices
    if isinstance(term, IconTerm):
        return icon_cells(view, term, position)
    if term.word:
        word = text_encoder.direction(term.word)
        return phrase_match.word_map(
            matrices.embeddings[position], matrices.word_cells[position], word
        )
    concept = str(term.concept)
    grid = taught_planes(view, concept)[..., position].reshape(-1, GRID, GRID)
    return layout.cell_map(grid, concept)


def _centred(truth: np.ndarray, cutoff: float) -> np.ndarray:
    """A strictly rising map of 0..1 onto itself that takes `cutoff` to `CUTOFF`."""
    weighted = truth * (CUTOFF * (1 - cutoff))
    return weighted / (weighted + (1 - truth) * (cutoff * (1 - CUTOFF)))
