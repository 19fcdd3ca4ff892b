"""The part of a search that examples make: more like these, and fewer like those."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

import numpy as np
from rest_framework.exceptions import ValidationError

from accounts.models import User
from albums.visibility import NO_SUCH_PHOTO, visible_photos
from retrieval.icons.resemblance import like_discovered
from retrieval.memory import example_pictures, text_encoder
from retrieval.memory.like_layouts import MOST_LAYOUTS, like_layouts
from retrieval.memory.matrices import ROW
from retrieval.memory.verdict import PhotoRow, Verdict
from retrieval.memory.viewpoint import Viewpoint
from retrieval.scoring import examples
from retrieval.scoring.layout import Box, cell_weights


def photo_rows(user: User, photo_ids: list[UUID], key: str) -> list[PhotoRow]:
    """The photos that a search names under `key`, indexed first if need be."""
    if not photo_ids:
        return []
    photos = visible_photos(user).filter(id__in=photo_ids).values_list("id", ROW)
    rows = dict(photos)
    if len(rows) < len(set(photo_ids)):
        raise ValidationError({key: [NO_SUCH_PHOTO]})
    if None in rows.values():
        example_pictures.index_examples(rows)
        rows = dict(photos.all())
    return [(photo_id, rows.get(photo_id)) for photo_id in dict.fromkeys(photo_ids)]


def examples_verdict(
    view: Viewpoint, query: Mapping[str, Any], liked: list[PhotoRow], rejected: np.ndarray
) -> Verdict:
    """`rejected` holds positions in the matrices."""
    matrices = view.matrices
    positions = matrices.positions(row for _, row in liked)
    grids, embeddings = matrices.grids(positions[:MOST_LAYOUTS]), matrices.embeddings[positions]
    if "picture" in query:
        grid, embedding = example_pictures.read_picture(query["picture"])
        if not len(matrices):
            return Verdict(view.nothing())
        grids, embeddings = np.concatenate([grids, grid]), np.concatenate([embeddings, embedding])
    if not len(grids):
        raise ValidationError({"examples": [why_not_indexed()]})
    if query.get("similar") == "layout" or not view.knows_words:
        truth = like_layouts(view, grids, matrices.grids(rejected[-MOST_LAYOUTS:]))
    else:
        unwanted = matrices.embeddings[rejected]
        truth = examples.example_truth(matrices.embeddings, view.background, embeddings, unwanted)
    if query.get("similar") == "discovered":
        truth = like_discovered(view, positions, truth)
    verdict = Verdict(truth)
    verdict.place(matrices, liked, 1, 1)
    return verdict


def region_verdict(view: Viewpoint, photo: PhotoRow, box: Box) -> Verdict:
    text_encoder.require_words()
    matrices = view.matrices
    (position,) = matrices.locate([photo[1]])
    if position < 0:
        raise ValidationError({"region": [why_not_indexed()]})
    truth = examples.region_truth(
        matrices.embeddings, matrices.word_cells, position, cell_weights(box), view.library
    )
    truth[position] = 1
    return Verdict(truth)


def why_not_indexed() -> str:
    ready = example_pictures.model_is_ready()
    return "That photo could not be indexed." if ready else example_pictures.MODEL_NOT_READY
