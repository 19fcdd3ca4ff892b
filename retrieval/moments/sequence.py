"""A stretch of a user's timeline as arrays."""

from collections import Counter

import numpy as np
from django.db.models import Exists, FilteredRelation, OuterRef, Q, QuerySet

from accounts.models import User
from albums.models import Favourite, Photo
from indexing.stored_rows import current_version
from indexing.vocabulary import presence_plane
from retrieval.memory.matrices import current_matrices
from retrieval.scoring.partition import key_photos, merit
from retrieval.search.paging import NEWEST_FIRST

MOST_CANDIDATES = 300
UNKNOWN_CLARITY = 0.5


class Sequence:
    """Photos, newest first. Those that are not indexed yet have no content and no faces."""

    def __init__(self, user: User, photos: QuerySet[Photo]) -> None:
        photos = photos.annotate(
            row=FilteredRelation("indexes", condition=Q(indexes__version=current_version())),
            favourite=Exists(Favourite.objects.filter(photo=OuterRef("pk"), user=user)),
        )
        fields = ("id", "timeline_at", "date_source", "lat", "lon", "city", "region", "country")
        more = ("rating", "favourite", "row__id", "look__clarity")
        self.photos = list(photos.order_by(*NEWEST_FIRST).values(*fields, *more))
        self.seconds = self._column("timeline_at", "datetime64[s]").astype(float)
        self.places = np.stack([self._column("lat"), self._column("lon")], axis=1)
        self._matrices = current_matrices()
        self._row_ids = np.nan_to_num(self._column("row__id")).astype(np.int64)
        self._rows = self._matrices.locate(self._row_ids)
        self._indexed = self._rows >= 0
        self._merits = merit(
            np.nan_to_num(self._column("look__clarity"), nan=UNKNOWN_CLARITY),
            self._faces(),
            np.maximum(self._column("favourite"), np.nan_to_num(self._column("rating") - 3) / 2),
        )

    def contents(self, part: slice | np.ndarray) -> np.ndarray:
        indexed, embeddings = self._indexed[part], self._matrices.embeddings
        contents = np.zeros((len(indexed), len(embeddings.centre)), np.float32)
        if indexed.any():
            contents[indexed] = embeddings[self._rows[part][indexed]] - embeddings.centre
        return contents

    def row_ids(self, part: slice) -> list[int]:
        """Of the indexed photos, evenly thinned where there are very many."""
        ids = self._row_ids[part][self._indexed[part]]
        return ids[:: len(ids) // MOST_CANDIDATES + 1].tolist()

    def highlights(self, part: slice, count: int) -> list[int]:
        """Positions, best first."""
        best = part.start + np.argsort(-self._merits[part], kind="stable")[:MOST_CANDIDATES]
        return best[key_photos(self._merits[best], self.contents(best), count)].tolist()

    def is_a_copying(self, part: slice) -> bool:
        """Files with no date but their own, written faster than anybody takes photos."""
        filed = self.seconds[part][[p["date_source"] == "modified" for p in self.photos[part]]]
        mostly = 2 * len(filed) > part.stop - part.start
        return mostly and len(filed) > 1 and np.median(np.abs(np.diff(filed))) <= 1

    def place(self, part: slice) -> str | None:
        """The narrowest name that fits most of the photos that have a place."""
        placed = [photo for photo in self.photos[part] if photo["country"]]
        for level in ("city", "region", "country"):
            for name, count in Counter(photo[level] for photo in placed).most_common(1):
                if name and 2 * count > len(placed):
                    return name
        return None

    def _column(self, name: str, dtype: type | str = float) -> np.ndarray:
        return np.array([photo[name] for photo in self.photos], dtype)

    def _faces(self) -> np.ndarray:
        faces = np.zeros(len(self.photos))
        plane = self._matrices.planes[presence_plane("people/face")]
        faces[self._indexed] = plane[:, self._rows[self._indexed]].max(axis=0) / 255
        return faces
