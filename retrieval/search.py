"""One search: score every indexed photo, then page through those that the user may see."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

import numpy as np

from accounts.models import User
from albums.filters import filter_photos
from retrieval.layout import DEFAULT_CUTOFF, Term, concept_truth, score_layout
from retrieval.matrices import current_matrices
from retrieval.paging import ROW, Matches, Pager

DEFAULT_LIMIT = 100


def search(user: User, query: Mapping[str, Any]) -> dict[str, Any]:
    """`query` is what `QuerySerializer` validated."""
    limit = query.get("limit", DEFAULT_LIMIT)
    pager = Pager(user, filter_photos(user, query), limit, query.get("cursor"))
    matches = find_matches(user, query)
    if matches is None or query.get("order") == "date":
        return pager.by_date(matches)
    return pager.by_relevance(matches)


def matching_ids(user: User, query: Mapping[str, Any]) -> list[UUID]:
    """Every photo that the search finds, in no order."""
    photos, matches = filter_photos(user, query), find_matches(user, query)
    if matches is None:
        return list(photos.values_list("id", flat=True))
    rows = set(matches.row_ids.tolist())
    return [photo_id for photo_id, row in photos.values_list("id", ROW) if row in rows]


def find_matches(user: User, query: Mapping[str, Any]) -> Matches | None:
    """None when the query has only filters."""
    if not query.get("layout"):
        return None
    matrices = current_matrices()

    def truth(term: Term) -> np.ndarray:
        return concept_truth(matrices.planes, str(term.concept), term.box)

    scores = score_layout(query["layout"], truth)
    passing = scores >= query.get("min_score", DEFAULT_CUTOFF)
    return Matches(matrices.row_ids[passing], scores[passing])
