"""Turning scores into pages of photos that the user may see.

Scores cover everybody's rows. The best are checked against the database, which alone knows the
visibility rule and the filters, so access is never stale.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from operator import itemgetter
from typing import Any
from uuid import UUID

import numpy as np
from django.core import signing
from django.db.models import Q, QuerySet
from rest_framework.exceptions import ValidationError

from accounts.models import User
from albums.models import Photo
from albums.photos.tiles import Tile, tiles
from retrieval.memory.matrices import ROW

MOST_IDS_IN_SQL = 5000
# Ids from here on stand in for the rows of photos that are not indexed yet.
FIRST_STAND_IN = 2**31
NEWEST_FIRST = ("-timeline_at", "-id")


@dataclass(frozen=True)
class Matches:
    """The index rows that pass the cutoff, with their scores in 0..1."""

    row_ids: np.ndarray
    scores: np.ndarray
    unindexed: dict[UUID, int]
    """Photos that match before they have a row, each with the id that stands in for one."""

    def rows_of(self, photos: QuerySet[Photo]) -> Iterator[int]:
        """The row id of each photo, or None if it has none, in the photos' order."""
        if not self.unindexed:
            return photos.values_list(ROW, flat=True).iterator()
        return (self.unindexed.get(i, row) for i, row in photos.values_list("id", ROW).iterator())


@dataclass(frozen=True)
class Pager:
    user: User
    photos: QuerySet[Photo]
    limit: int
    cursor: str | None
    are_few: bool = False
    """The photos are likely a small share of the index, so its very best are not worth trying."""

    def by_relevance(self, matches: Matches) -> dict[str, Any]:
        # Non-negative floats sort like their bits, so one integer orders by score and then id.
        keys = matches.scores.astype(np.float32).view(np.int32).astype(np.int64) << 32
        keys |= matches.row_ids
        if self.cursor:
            keys = keys[keys < self._position("relevance")]
        found = self._best_visible(matches, keys)
        return self._page(found, "relevance", [tile.pop("key") for tile in found])

    def by_date(self, matches: Matches | None = None) -> dict[str, Any]:
        photos = self.photos.order_by(*NEWEST_FIRST)
        if self.cursor:
            when, photo_id = self._position("date")
            at = datetime.fromisoformat(when)
            photos = photos.filter(Q(timeline_at__lt=at) | Q(id__lt=photo_id), timeline_at__lte=at)
        if matches is None:
            found = [tile | {"score": None} for tile in tiles(photos, self.user)[: self.limit + 1]]
        else:
            found = self._newest_matches(photos, matches)
        return self._page(found, "date", [[str(t["timeline_at"]), str(t["id"])] for t in found])

    def _best_visible(self, matches: Matches, keys: np.ndarray) -> list[Tile]:
        """Usually the very best are visible. Failing that, ask which rows are."""
        wanted = self.limit + 1
        count = wanted + wanted // 10
        while not self.are_few and count <= min(12 * wanted, MOST_IDS_IN_SQL):
            found = self._ranked_tiles(matches, _largest(keys, count))
            if len(found) == wanted or count >= len(keys):
                return found
            # The share that was visible tells how many to ask about next, with a margin.
            count = 3 * count * wanted // (2 * len(found) + 1)
        visible = list(filter(None, matches.rows_of(self.photos)))
        keys = keys[np.isin(keys & 0xFFFFFFFF, np.array(visible, np.int64))]
        return self._ranked_tiles(matches, _largest(keys, wanted))

    def _ranked_tiles(self, matches: Matches, keys: np.ndarray) -> list[Tile]:
        row_ids = (keys & 0xFFFFFFFF).tolist()
        scores = (keys >> 32).astype(np.int32).view(np.float32).tolist()
        by_row = self._tiles(self.photos, matches, row_ids, len(row_ids))
        return [
            by_row[row_id] | {"score": score, "key": key}
            for row_id, score, key in zip(row_ids, scores, keys.tolist(), strict=True)
            if row_id in by_row
        ][: self.limit + 1]

    def _newest_matches(self, photos: QuerySet[Photo], matches: Matches) -> list[Tile]:
        scores = dict(zip(matches.row_ids.tolist(), matches.scores.tolist(), strict=True))
        row_ids = list(scores)
        if len(row_ids) > MOST_IDS_IN_SQL:
            # So many match that a short walk down the timeline finds a page of them.
            timeline = matches.rows_of(photos)
            row_ids = list(islice(filter(scores.__contains__, timeline), self.limit + 1))
        by_row = self._tiles(photos, matches, row_ids, self.limit + 1)
        found = [tile | {"score": scores[row_id]} for row_id, tile in by_row.items()]
        return sorted(found, key=itemgetter("timeline_at", "id"), reverse=True)[: self.limit + 1]

    def _tiles(
        self, photos: QuerySet[Photo], matches: Matches, row_ids: list[int], limit: int
    ) -> dict[int, Tile]:
        indexed = tiles(photos.filter(indexes__id__in=row_ids), self.user, ROW)[:limit]
        by_row = {tile.pop(ROW): tile for tile in indexed}
        if matches.unindexed:
            wanted = set(row_ids)
            ids = [photo_id for photo_id, row in matches.unindexed.items() if row in wanted]
            others = tiles(photos.filter(id__in=ids), self.user)[:limit]
            by_row |= {matches.unindexed[tile["id"]]: tile for tile in others}
        return by_row

    def _page(self, found: list[Tile], order: str, positions: list[Any]) -> dict[str, Any]:
        more = len(found) > self.limit
        cursor = signing.Signer(salt=order).sign_object(positions[self.limit - 1]) if more else None
        return {"results": found[: self.limit], "next": cursor}

    def _position(self, order: str) -> Any:
        try:
            return signing.Signer(salt=order).unsign_object(str(self.cursor))
        except signing.BadSignature as error:
            problem = "Not the `next` of an earlier reply to the same search."
            raise ValidationError({"cursor": [problem]}) from error


def _largest(keys: np.ndarray, count: int) -> np.ndarray:
    if count < len(keys):
        keys = np.partition(keys, -count)[-count:]
    return np.sort(keys)[::-1]
