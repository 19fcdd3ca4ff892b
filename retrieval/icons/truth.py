"""What one user's teaching says in a search: of taught icons, and of the concepts they touch."""

from dataclasses import dataclass
from functools import reduce
from uuid import UUID

import numpy as np
from rest_framework.exceptions import ValidationError

from indexing.learning import teaching
from indexing.row import GRID
from indexing.vocabulary import CLASSES, LABELS, NONE_OF_THESE, THINGS, presence_plane, share_planes
from retrieval.icons.available_icons import NO_SUCH_ICON, AvailableIcons
from retrieval.icons.condition import taught_parts
from retrieval.icons.models import Icon
from retrieval.icons.planes import icon_plane
from retrieval.memory.viewpoint import Viewpoint
from retrieval.scoring import layout, space


@dataclass(frozen=True)
class IconTerm(layout.Term):
    icon: UUID | None = None


def icon_truth(view: Viewpoint, term: IconTerm) -> np.ndarray:
    """(N,) before negation, holding from `space.CUTOFF`."""
    icon, weights = _icon(view, term), layout.cell_weights(term.box)
    # A whole made of backdrops is true by area, as they are. Anything else is true by presence.
    if icon.parts and not set(icon.parts) & set(THINGS) and not _taught_parts(icon):
        cutoff = 1 - layout.DEFAULT_CUTOFF if term.negated else layout.DEFAULT_CUTOFF
        share = weights @ _whole(view, icon) / 255
        return np.interp(share, (0, cutoff, 1), (0, space.CUTOFF, 1)).astype(np.float32)
    return space.truth(teaching.box_evidence(_plane(view, icon), weights))


def icon_cells(view: Viewpoint, term: IconTerm, position: int) -> np.ndarray:
    """(7, 7) in 0..1."""
    plane = _plane(view, _icon(view, term))[:, position]
    return space.truth(teaching.cell_evidence(plane)).reshape(GRID, GRID)


def taught_planes(view: Viewpoint, concept: str) -> np.ndarray:
    """Planes like the matrices', in which this one concept is as the user has taught it."""
    planes = view.matrices.planes
    if not _corrections(view, concept) and not _children(view, concept):
        return planes
    # Pages of zeros that are never written take no memory.
    revised = np.zeros(planes.shape, np.uint8)
    revised[_planes_of(concept).start] = _shares(view, concept)
    return revised


def corrected_grid(view: Viewpoint, position: int) -> np.ndarray:
    """One photo's grid, with what the user's corrections take from concepts given to none."""
    grid = view.matrices.grids(np.array([position]))[0]
    nothing = CLASSES.index(NONE_OF_THESE)
    for icon in view.once(AvailableIcons).corrections:
        claimed = teaching.shares_of(icon_plane(view, icon)[:, position]).reshape(GRID, GRID)
        for plane in grid[share_planes(icon.corrects)]:
            kept = teaching.without(plane, claimed)
            grid[nothing] = teaching.whole_of(grid[nothing], plane - kept)
            plane[:] = kept
    return grid


def _icon(view: Viewpoint, term: IconTerm) -> Icon:
    if icon := view.once(AvailableIcons).find(term.icon):
        return icon
    raise ValidationError({"layout": [NO_SUCH_ICON]})


def _plane(view: Viewpoint, icon: Icon) -> np.ndarray:
    return teaching.plane_of(_whole(view, icon)) if icon.parts else icon_plane(view, icon)


def _whole(view: Viewpoint, icon: Icon) -> np.ndarray:
    shares = [_shares(view, part) for part in icon.parts if part in LABELS]
    shares += [teaching.shares_of(icon_plane(view, part)) for part in _taught_parts(icon)]
    return reduce(teaching.whole_of, shares, np.zeros(view.matrices.planes.shape[1:], np.uint8))


def _taught_parts(icon: Icon) -> list[Icon]:
    return [part for part in taught_parts([icon]).values() if not part.deleted_at]


def _shares(view: Viewpoint, concept: str) -> np.ndarray:
    """(49, N): the concept with the taught icons under it, less its false alarms."""
    shares = reduce(teaching.whole_of, view.matrices.planes[_planes_of(concept)])
    for child in _children(view, concept):
        shares = teaching.with_child(shares, teaching.shares_of(icon_plane(view, child)))
    for correction in _corrections(view, concept):
        shares = teaching.without(shares, teaching.shares_of(icon_plane(view, correction)))
    return shares


def _planes_of(concept: str) -> slice:
    if concept in THINGS:
        return slice(presence_plane(concept), presence_plane(concept) + 1)
    return share_planes(concept)


def _children(view: Viewpoint, concept: str) -> list[Icon]:
    return [icon for icon in view.once(AvailableIcons) if _is_a(icon.parent, concept)]


def _corrections(view: Viewpoint, concept: str) -> list[Icon]:
    """What is not water is no pool either, but what is not a pool may still be water."""
    return [icon for icon in view.once(AvailableIcons).corrections if _is_a(concept, icon.corrects)]


def _is_a(concept: str, kind: str) -> bool:
    return kind in (concept, concept.partition("/")[0])
