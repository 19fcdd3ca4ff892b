"""The article's visual event retrieval (VER), with its formulas reconstructed from the prose."""

import numpy as np

from retrieval.scoring.graphs import Graphs, generalise
from retrieval.scoring.measures import CENTRE_FOCUS, similarity, ssr_index


class VisualEvents:
    """N photos, from their grids (N, len(PLANES), 7, 7), as histograms and as graphs."""

    def __init__(self, grids: np.ndarray) -> None:
        self._indexes = ssr_index(grids, CENTRE_FOCUS)
        self._graphs = Graphs(grids)

    def relevance(self, examples: np.ndarray) -> np.ndarray:
        """(N,) in 0..1, to the event whose examples are these rows: the article's equation 2."""
        return (self.histogram_match(examples) + self.graph_match(examples)) / 2

    def histogram_match(self, examples: np.ndarray) -> np.ndarray:
        return similarity(self._indexes[examples], self._indexes, weights=CENTRE_FOCUS.weights)

    def graph_match(self, examples: np.ndarray) -> np.ndarray:
        return self._graphs.match(generalise([self._graphs.graphs[row] for row in examples]))
