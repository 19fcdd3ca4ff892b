"""What the pages about events show: covers, counts, questions, and what has been learned."""

from functools import partial
from typing import Any
from uuid import UUID

import numpy as np
from django.db.models import Count

from accounts.models import User
from albums.photos.tiles import Tile, tiles
from albums.visibility import listed_photos
from common.recent import Recent
from retrieval.events.tree import EventTree
from retrieval.events.truth import EventScorer
from retrieval.memory import text_encoder
from retrieval.memory.matrices import ROW
from retrieval.memory.viewpoint import Viewpoint
from retrieval.models import Event, EventLabel
from retrieval.scoring import event_model
from retrieval.scoring.graphs import describe
from retrieval.scoring.space import CUTOFF

# Questions are chosen among this many of the likeliest photos that have no label yet.
_CANDIDATES = 3000
_DESCRIBED = 20
MOST_LISTED_LABELS = 500

ByEvent = dict[UUID, int]
_surveys: Recent[tuple[ByEvent, ByEvent]] = Recent(16)


def described(tree: EventTree, events: list[Event]) -> list[dict[str, Any]]:
    """Events as the API shows them. The counts of labels are those of the user's own."""
    labels = EventLabel.objects.filter(user=tree.user, event__in=events, photo__trashed_at=None)
    counts = labels.values_list("event", "belongs").annotate(Count("id"))
    counted = {(event_id, belongs): count for event_id, belongs, count in counts}
    return [
        {
            "id": event.id,
            "name": event.name,
            "parent": event.parent_id if tree.find(event.parent_id) else None,
            "built_in": bool(event.built_in),
            "category": tree.is_category(event),
            "shared": any(above.shared for above in tree.path(event)),
            "owner": event.owner.username,
            "mine": event.owner_id == tree.user.id,
            "confirmed": counted.get((event.id, True), 0),
            "rejected": counted.get((event.id, False), 0),
        }
        for event in events
    ]


def explore(user: User) -> dict[str, Any]:
    """Every event with the number of photos that it finds, and one of the best as its cover."""
    tree, view = EventTree(user), Viewpoint(user)
    scorer = EventScorer(view, tree, tree)
    unindexed = {p for labels in scorer.labels.values() for p, row in labels.confirmed if not row}
    waiting = frozenset(listed_photos(user).filter(id__in=unindexed).values_list("id", flat=True))
    survey = partial(_survey, scorer, waiting)
    # Without words an event depends on the user's icons too, which the key does not cover.
    key = view.listed, scorer.key(), waiting
    counts, covers = _surveys.get(key, survey) if view.knows_words else survey()
    by_row = _tiles_by_row(user, list(covers.values()))
    events = [
        event | {"count": counts[event["id"]], "cover": by_row.get(covers.get(event["id"], 0))}
        for event in described(tree, list(tree))
    ]
    return {"events": events, "notice": text_encoder.why_no_words(view.version)}


def _survey(scorer: EventScorer, waiting: frozenset[UUID]) -> tuple[ByEvent, ByEvent]:
    """Each event's count, and the row of its cover."""
    view, tree = scorer.view, scorer.tree
    listed = np.zeros(len(view.matrices), bool)
    listed[view.library] = True
    counts: ByEvent = {}
    covers: ByEvent = {}
    # Children choose first, so that a parent shows something that they do not.
    for event in sorted(tree, key=lambda event: -len(tree.path(event))):
        verdict = scorer.verdict(event)
        found = np.flatnonzero((verdict.truth >= CUTOFF) & listed)
        counts[event.id] = len(found) + sum(verdict.unindexed.get(p, 0) > 0 for p in waiting)
        if len(found):
            best = view.matrices.row_ids[found[_best(verdict.truth[found], 8)]].tolist()
            covers[event.id] = next((row for row in best if row not in covers.values()), best[0])
    return counts, covers


def questions(user: User, event_id: UUID, count: int) -> list[Tile]:
    """The photos whose labels would teach the event most."""
    view = Viewpoint(user)
    scorer, event = _scorer(view, event_id)
    labels = scorer.labels[event.id]
    truth = scorer.verdict(event).truth
    answered = view.matrices.positions(row for _, row in labels.confirmed + labels.rejected)
    unanswered = np.setdiff1d(view.library, answered, assume_unique=True)
    likeliest = unanswered[_best(truth[unanswered], _CANDIDATES)]
    models = scorer.models(event)
    if models and len(likeliest) and len(labels.confirmed) >= 3:
        candidates = view.matrices.embeddings[likeliest]
        chosen = likeliest[event_model.questions(models[0], candidates, count)]
    else:
        # Until a few photos are confirmed, the likeliest teach more than the doubtful.
        chosen = likeliest[:count]
    row_ids = view.matrices.row_ids[chosen].tolist()
    by_row = _tiles_by_row(user, row_ids)
    return [by_row[row] for row in row_ids if row in by_row]


def learned(user: User, event_id: UUID) -> list[str]:
    """What the event's photos have in common, judged only by those that the user may see."""
    view = Viewpoint(user)
    scorer, event = _scorer(view, event_id)
    truth = scorer.verdict(event).truth[view.library]
    confirmed = np.flatnonzero(truth == 1)
    best = _best(truth, _DESCRIBED)
    shown = confirmed[-_DESCRIBED:] if len(confirmed) >= 3 else best[truth[best] >= CUTOFF]
    return describe(view.matrices.grids(view.library[shown])) if len(shown) else []


def labelled(user: User, event_id: UUID) -> dict[str, list[Tile]]:
    """The user's own latest answers."""
    event = EventTree(user).get(event_id)

    def answered(belongs: bool) -> list[Tile]:
        photos = listed_photos(user).filter(
            event_labels__event=event, event_labels__user=user, event_labels__belongs=belongs
        )
        return list(tiles(photos.order_by("-event_labels__id"), user)[:MOST_LISTED_LABELS])

    return {"confirmed": answered(True), "rejected": answered(False)}


def _scorer(view: Viewpoint, event_id: UUID) -> tuple[EventScorer, Event]:
    tree = EventTree(view.user)
    event = tree.get(event_id)
    return EventScorer(view, tree, [event]), event


def _best(truth: np.ndarray, count: int) -> np.ndarray:
    """The positions of the highest values, from the highest down."""
    top = np.argpartition(-truth, count)[:count] if count < len(truth) else np.arange(len(truth))
    return top[np.argsort(-truth[top], kind="stable")]


def _tiles_by_row(user: User, row_ids: list[int]) -> dict[int, Tile]:
    found = tiles(listed_photos(user).filter(indexes__id__in=row_ids), user, ROW)
    return {tile.pop(ROW): tile for tile in found}
