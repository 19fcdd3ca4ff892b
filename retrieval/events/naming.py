"""Calling a group of photos after the event that most of them show."""

from collections.abc import Iterable

import numpy as np

from accounts.models import User
from retrieval.events.tree import EventTree
from retrieval.events.truth import EventScorer
from retrieval.memory.viewpoint import Viewpoint
from retrieval.scoring.space import CUTOFF

_LEAST_SHARE = 0.4
# These fit nearly any day, so they make poor titles.
_TOO_GENERAL = (
    "activities/indoor",
    "activities/outdoor",
    "visits/people",
    "visits/man-made/interior",
)


def best_event_names(user: User, groups: Iterable[Iterable[int]]) -> list[str | None]:
    """A name, or None, for each group of ids of index rows."""
    tree, view = EventTree(user), Viewpoint(user)
    events = [
        event
        for event in tree
        if not tree.is_category(event)
        and event.built_in not in _TOO_GENERAL
        and not (event.built_in and tree.children(event))
    ]
    members = [view.matrices.positions(row_ids) for row_ids in groups]
    if not events or not members:
        return [None] * len(members)
    asked = np.unique(np.concatenate(members))
    scorer = EventScorer(view, tree, events, only=asked)
    truths = np.stack([scorer.verdict(event).truth[asked] for event in events])

    def name(positions: np.ndarray) -> str | None:
        if not len(positions):
            return None
        of_group = truths[:, np.searchsorted(asked, positions)]
        common = (of_group >= CUTOFF).mean(axis=1) >= _LEAST_SHARE
        return events[np.argmax(of_group.mean(axis=1) * common)].name if common.any() else None

    return [name(positions) for positions in members]
