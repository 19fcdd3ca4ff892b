"""One search: score every indexed photo, then page through those that the user may see."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import cached_property
from typing import Any
from uuid import UUID

import numpy as np
from django.db.models import QuerySet
from rest_framework.exceptions import ValidationError

from accounts.models import User
from albums.models import Photo
from albums.timeline.filters import filter_photos
from albums.visibility import circle_of
from common.text import fold
from retrieval.events.tree import NO_SUCH_EVENT, EventTree
from retrieval.events.truth import EventScorer
from retrieval.icons.layout_terms import layout_truth
from retrieval.memory.matrices import ROW
from retrieval.memory.verdict import Verdict, all_of
from retrieval.memory.viewpoint import Viewpoint
from retrieval.scoring.space import CUTOFF
from retrieval.search.examples_part import examples_verdict, photo_rows, region_verdict
from retrieval.search.paging import FIRST_STAND_IN, Matches, Pager
from retrieval.search.text_part import text_verdict

DEFAULT_LIMIT = 100
_SEASON = timedelta(days=92)
_SCORED = ("layout", "event", "examples", "picture", "region")


def search(user: User, query: Mapping[str, Any]) -> dict[str, Any]:
    """`query` is what `QuerySerializer` validated."""
    asked = Search(user, query)
    span = query.get("taken_to", date.max) - query.get("taken_from", date.min)
    limit, cursor = query.get("limit", DEFAULT_LIMIT), query.get("cursor")
    pager = Pager(user, asked.photos, limit, cursor, are_few=span <= _SEASON)
    if not asked.is_scored:
        return pager.by_date()
    page = (pager.by_date if query.get("order") == "date" else pager.by_relevance)(asked.matches())
    return page | {"notice": asked.view.notice} if asked.view.notice else page


class Search:
    def __init__(self, user: User, query: Mapping[str, Any]) -> None:
        self.user, self.query = user, query
        self.text = query["text"] if fold(query.get("text", "")) else ""
        self.is_scored = bool(self.text) or any(query.get(key) for key in _SCORED)
        # Examples come first, as they may have to be indexed before the matrices are read.
        self._liked = photo_rows(user, query.get("examples", []), "examples")
        self._rejected = photo_rows(user, query.get("not_examples", []), "not_examples")
        region = [query["region"]["photo"]] if "region" in query else []
        self._region = photo_rows(user, region, "region")
        self.photos = filter_photos(user, query)
        if self._rejected:
            self.photos = self.photos.exclude(id__in=query["not_examples"])

    @cached_property
    def view(self) -> Viewpoint:
        return Viewpoint(self.user, self._off_show)

    @property
    def every_copy(self) -> QuerySet[Photo]:
        """The photos whose names and captions count, before any filter."""
        return circle_of(self.user).every_copy() if self._off_show is None else self._off_show

    @cached_property
    def _off_show(self) -> QuerySet[Photo] | None:
        off_show = {key: True for key in ("hidden", "trashed") if self.query.get(key)}
        return filter_photos(self.user, off_show) if off_show else None

    def parts(self) -> dict[str, Verdict]:
        """What each part of the query says, under its key."""
        view, query, parts = self.view, self.query, {}
        rejected = view.matrices.positions(row for _, row in self._rejected)
        if query.get("layout"):
            parts["layout"] = Verdict(layout_truth(view, query["layout"]))
        if self.text:
            parts["text"] = text_verdict(view, self.every_copy, self.text, rejected)
        if "event" in query:
            tree = EventTree(self.user)
            if (event := tree.find(query["event"])) is None:
                raise ValidationError({"event": [NO_SUCH_EVENT]})
            parts["event"] = EventScorer(view, tree, [event]).verdict(event)
        if self._liked or "picture" in query:
            parts["examples"] = examples_verdict(view, query, self._liked, rejected)
        if self._region:
            parts["region"] = region_verdict(view, self._region[0], query["region"]["box"])
        return parts

    def matches(self) -> Matches:
        verdict, least = all_of(list(self.parts().values())), self.query.get("min_score", CUTOFF)
        passing = verdict.truth >= least
        unindexed = sorted(photo for photo, truth in verdict.unindexed.items() if truth >= least)
        stand_ins = FIRST_STAND_IN + np.arange(len(unindexed))
        return Matches(
            np.concatenate([self.view.matrices.row_ids[passing], stand_ins]),
            np.concatenate([verdict.truth[passing], [verdict.unindexed[p] for p in unindexed]]),
            dict(zip(unindexed, stand_ins.tolist(), strict=True)),
        )

    def matching_ids(self) -> list[UUID]:
        """Every photo that the search finds, in no order."""
        if not self.is_scored:
            return list(self.photos.values_list("id", flat=True))
        matches = self.matches()
        rows = set(matches.row_ids.tolist())
        photos = self.photos.values_list("id", ROW)
        return [photo for photo, row in photos if row in rows or photo in matches.unindexed]
