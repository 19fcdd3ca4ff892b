"""One search: score every indexed photo, then page through those that the user may see."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from accounts.models import User
from albums.filters import filter_photos
from retrieval.layout import DEFAULT_CUTOFF, Term, concept_truth, score_layout
from retrieval.matrices import current_matrices
from retrieval.paging import Matches, Pager

DEFAULT_LIMIT = 100


def search(user: User, query: Mapping[str, Any]) -> dict[str, Any]:
    """`query` is what `QuerySerializer` validated."""
    limit = query.get("limit", DEFAULT_LIMIT)
    pager = Pager(user, filter_photos(user, query), limit, query.get("cursor"))
    if not query.get("layout"):
        return pager.by_date()
    matrices = current_matrices()

    def truth(term: Term) -> np.ndarray:
        return concept_truth(matrices.planes, str(term.concept), term.box)

    scores = score_layout(query["layout"], truth)
    passing = scores >= query.get("min_score", DEFAULT_CUTOFF)
    matches = Matches(matrices.row_ids[passing], scores[passing])
    return pager.by_date(matches) if query.get("order") == "date" else pager.by_relevance(matches)
