"""An icon's planes, lined up with a web process's matrices."""

import numpy as np

from common.recent import Recent
from indexing.learning.teaching import ABSENT, CELLS, PRESENT
from retrieval.icons.available_icons import AvailableIcons
from retrieval.icons.crops import box_cells
from retrieval.icons.models import Detector, Icon
from retrieval.icons.revising import make_planes
from retrieval.memory.matrices import Matrices
from retrieval.memory.viewpoint import Viewpoint

# A search makes this many missing planes itself. More than that are left to the worker.
MADE_IN_SEARCH = 500

# The id of the last row that is filled in, and the planes.
_loaded: Recent[tuple[int, np.ndarray]] = Recent(24)


def icon_plane(view: Viewpoint, icon: Icon) -> np.ndarray:
    """(49, N). The user's own boxes overrule the detector, even before it has learned them."""
    matrices = view.matrices
    plane = np.full((CELLS, len(matrices)), ABSENT, np.uint8)
    if not len(matrices):
        return plane
    usable = icon.detectors.filter(ready=True, version=view.version)
    detector = usable.order_by("revision").last()
    behind = detector is None
    if detector and detector.weights:
        reached, found = _caught_up(detector, matrices)
        plane[:] = found[:, : len(matrices)]
        behind = reached < matrices.row_ids[-1]
    view.is_catching_up |= behind
    if behind and not icon.corrects:
        # A relative's combined icon can have parts whose names are private.
        name = f"“{icon.name}”" if view.once(AvailableIcons).find(icon.id) else "a part of an icon"
        view.notice = f"Tessera is still looking for {name} in your photos."
    boxes = icon.examples.order_by("created_at")
    for row, box, rotation, shows in boxes.values_list(
        "photo__indexes", "box", "photo__rotation", "shows"
    ):
        cells = box_cells(box, rotation)
        for position in matrices.positions([row]):
            if shows:
                inside = cells >= cells.max() / 2
                plane[inside, position] = plane[inside, position].clip(PRESENT)
            else:
                plane[cells >= cells.max() / 20, position] = PRESENT if icon.corrects else ABSENT
    return plane


def _caught_up(detector: Detector, matrices: Matrices) -> tuple[int, np.ndarray]:
    key = matrices.build, detector.id
    reached, known = _loaded.get(key, lambda: (0, np.empty((CELLS, 0), np.uint8)))
    last = int(matrices.row_ids[-1])
    if reached >= last:
        return reached, known
    plane = np.full((CELLS, len(matrices)), ABSENT, np.uint8)
    plane[:, : known.shape[1]] = known[:, : len(matrices)]

    def fill(row_ids: np.ndarray, planes: np.ndarray) -> None:
        positions = matrices.locate(row_ids)
        plane[:, positions[positions >= 0]] = planes[:, positions >= 0]

    for batch in detector.batches.filter(last_row__gt=reached).order_by("last_row"):
        planes = np.frombuffer(batch.planes, np.uint8).reshape(CELLS, -1)
        fill(np.frombuffer(batch.row_ids, np.int64), planes)
        reached = batch.last_row
    row_ids, planes = make_planes(detector, reached, MADE_IN_SEARCH)
    fill(row_ids, planes)
    reached = last if len(row_ids) < MADE_IN_SEARCH else min(int(row_ids[-1]), last)
    return _loaded.put(key, (reached, plane))
