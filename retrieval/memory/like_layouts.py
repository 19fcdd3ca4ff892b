"""Which photos are laid out like some examples, for searches and for events without words."""

import numpy as np

from retrieval.memory.viewpoint import Viewpoint
from retrieval.scoring.same_layout import layout_similarity
from retrieval.scoring.space import CUTOFF

# Layouts are compared one example at a time, so only this many of them count.
MOST_LAYOUTS = 12


def like_layouts(view: Viewpoint, liked: np.ndarray, rejected: np.ndarray) -> np.ndarray:
    """(N,) from grids. A photo sinks by as much as it is closer to a rejected one."""
    planes, extractor = view.matrices.planes, view.matrices.version.extractor
    truth = layout_similarity(planes, liked, extractor)
    if len(rejected):
        closer = layout_similarity(planes, rejected, extractor) - np.maximum(truth, CUTOFF)
        truth = truth * (1 - 2 * closer.clip(0))
    return truth
