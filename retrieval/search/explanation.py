"""Why a search found a photo, and what was detected where."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.http import Http404
from rest_framework.exceptions import ValidationError

from accounts.models import User
from albums.visibility import visible_photos
from retrieval.icons.layout_terms import term_cells, term_truth
from retrieval.icons.truth import corrected_grid
from retrieval.memory.caption_index import mentioning
from retrieval.memory.verdict import Verdict, all_of
from retrieval.memory.viewpoint import Viewpoint
from retrieval.scoring.layout import Term
from retrieval.scoring.segments import segment
from retrieval.search.examples_part import photo_rows, why_not_indexed
from retrieval.search.running import Search


def explain(user: User, photo_id: UUID, query: Mapping[str, Any]) -> dict[str, Any]:
    row = _row(user, photo_id)
    asked = Search(user, query)
    view, parts = asked.view, asked.parts()
    (position,) = view.matrices.locate([row])

    def truth(verdict: Verdict) -> float:
        indexed = position >= 0
        return float(verdict.truth[position] if indexed else verdict.unindexed.get(photo_id, 0))

    def explained(term: Term) -> dict[str, Any]:
        holds = float(term_truth(view, term)[position])
        return {
            "truth": 1 - holds if term.negated else holds,
            "cells": term_cells(view, term, position).astype(float).round(3).tolist(),
        }

    mentions = mentioning(asked.every_copy, asked.text, view.matrices) if asked.text else ()
    canvases = query.get("layout", []) if position >= 0 else []
    return {
        "score": truth(all_of(list(parts.values()))) if parts else None,
        "parts": [{"key": key, "truth": truth(verdict)} for key, verdict in parts.items()],
        "layout": [[explained(term) for term in terms] for terms in canvases],
        "mentioned": any(position in m.positions or photo_id in m.unindexed for m in mentions),
        "segments": _segments(view, position) if position >= 0 else [],
    }


def photo_layout(user: User, photo_id: UUID) -> list[dict[str, Any]]:
    """The photo's segments, which can serve as the terms of a canvas."""
    row = _row(user, photo_id)
    view = Viewpoint(user)
    (position,) = view.matrices.locate([row])
    if position < 0:
        raise ValidationError(why_not_indexed())
    return _segments(view, position)


def _row(user: User, photo_id: UUID) -> int | None:
    if not visible_photos(user).filter(id=photo_id).exists():
        raise Http404
    return photo_rows(user, [photo_id], "id")[0][1]


def _segments(view: Viewpoint, position: int) -> list[dict[str, Any]]:
    return [
        {"concept": s.concept, "box": s.box, "size": s.size, "certainty": s.certainty}
        for s in segment(corrected_grid(view, position))
    ]
