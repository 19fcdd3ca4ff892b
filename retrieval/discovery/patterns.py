"""Finding the patterns of a discovery, in a worker."""

from typing import Any
from uuid import UUID

import numpy as np
from django.db import transaction

from albums.models import Photo
from albums.visibility import visible_photos
from indexing.learning.discovery import BACKGROUND, discover
from indexing.row import GRID
from indexing.stored_rows import current_version
from retrieval.icons.crops import stored_box
from retrieval.icons.models import DiscoveryRun, Pattern
from retrieval.icons.stored_features import read_features, wait_for_indexing


def find_patterns(run: DiscoveryRun) -> None:
    version = current_version()
    members = [
        (UUID(photo), BACKGROUND if group["name"] is None else label)
        for label, group in enumerate(run.groups)
        for photo in group["photos"]
    ]
    photos = visible_photos(run.owner).in_bulk([photo for photo, _ in members])
    wait_for_indexing(list(photos))
    ids, features = read_features(version.rows.filter(photo__in=list(photos)), "photo")
    rows = {photo: row for row, photo in enumerate(ids)}
    members = [(photo, label) for photo, label in members if photo in rows]
    labels = np.array([label for _, label in members])
    patterns: list[Pattern] = []

    def add(group: int, detector: Any, **more: Any) -> None:
        more |= {"weights": detector.weights.tobytes(), "bias": detector.bias}
        patterns.append(Pattern(run=run, position=len(patterns), group=group, **more))

    if len(set(labels)) > 1:
        found = discover(features[[rows[photo] for photo, _ in members]], labels)
        for label, detector in found.patterns.items():
            add(label, detector, of_group=True)
        for region in found.regions:
            patches = [_patch(photos[members[row][0]], cell) for row, cell in region.patches]
            add(region.label, region.detector, patches=patches)
    with transaction.atomic():
        if DiscoveryRun.objects.filter(id=run.id).exclude(version=version).update(version=version):
            run.patterns.all().delete()
            Pattern.objects.bulk_create(patterns)


def _patch(photo: Photo, cell: int) -> tuple[str, list[float]]:
    row, column = divmod(cell, GRID)
    box = column / GRID, row / GRID, (column + 1) / GRID, (row + 1) / GRID
    return str(photo.id), stored_box(box, photo)
