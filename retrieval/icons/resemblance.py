"""Search by example on a user's discovered regions and class patterns: the thesis's Dscv."""

import numpy as np
from rest_framework.exceptions import ValidationError

from retrieval.icons.models import Pattern
from retrieval.icons.stored_features import read_features
from retrieval.memory.viewpoint import Viewpoint
from retrieval.scoring.measures import GRID_4X4, integrated
from retrieval.scoring.space import CUTOFF

# These indexes are made for the occasion, and so only for the photos that are most alike anyway.
SHORTLIST = 1000


def like_discovered(view: Viewpoint, examples: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """(N,) for the examples' positions. `usual` (N,) is how alike photos are by other means."""
    # scikit-learn is too heavy to import for every search.
    from indexing.learning.discovery import Detector, Discovery, Region

    groups, regions = {}, []
    for pattern in Pattern.objects.filter(run__owner=view.user, run__version=view.version):
        detector = Detector(np.frombuffer(pattern.weights, np.float32), pattern.bias)
        if pattern.of_group:
            groups[pattern.group] = detector
        else:
            regions.append(Region(pattern.group, detector, [], 0))
    if not regions:
        raise ValidationError({"similar": ["Discover some patterns first, under Your icons."]})
    found, matrices = Discovery(groups, regions), view.matrices
    best = view.library[np.argsort(-usual[view.library])[:SHORTLIST]]
    wanted = matrices.row_ids[np.union1d(best, examples)].tolist()
    row_ids, features = read_features(view.version.rows.filter(id__in=wanted), "id")
    positions = matrices.positions(row_ids)
    if not len(liked := np.flatnonzero(np.isin(positions, examples))):
        raise ValidationError({"similar": ["Patterns can only compare photos in your library."]})
    dsr, lcp = (GRID_4X4.index(maps(features)) for maps in (found.dsr_maps, found.lcp_maps))
    likeness = integrated(liked, dsr, lcp)
    cutoff = (likeness.mean() + np.delete(likeness, liked).max(initial=likeness.mean())) / 2
    truth = np.minimum(usual, 1) * np.float32(1e-3)
    truth[positions] = np.interp(likeness, (0, cutoff, 1.001), (1e-3, CUTOFF, 1))
    return truth
