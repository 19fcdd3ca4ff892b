"""Which photos belong to events, from their names and their labels."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from uuid import UUID

import numpy as np

from albums.visibility import circle_of
from common.recent import Recent
from indexing.pipeline import model_is_ready
from retrieval.events.condition import teaching_photos
from retrieval.events.copies import copies_on_show
from retrieval.events.taxonomy import BUILT_IN
from retrieval.events.tree import EventTree
from retrieval.icons.layout_terms import layout_truth
from retrieval.memory import text_encoder
from retrieval.memory.like_layouts import MOST_LAYOUTS, like_layouts
from retrieval.memory.verdict import PhotoRow, Verdict, any_of
from retrieval.memory.viewpoint import Viewpoint
from retrieval.models import Event, EventLabel
from retrieval.scoring import event_model, space
from retrieval.scoring.event_model import LinearModel
from retrieval.scoring.layout import Term
from retrieval.scoring.phrase_match import EVERY_ROW, Rows

# A model learns from this many labels of each kind, spread over all that there are.
MOST_LABELS = 400
# Fewer examples than this only add to what the name finds: confirming a photo should lose none.
ENOUGH_TO_NARROW = 4

_models: Recent[LinearModel] = Recent(1024)


@dataclass
class Labels:
    confirmed: list[PhotoRow] = field(default_factory=list)
    rejected: list[PhotoRow] = field(default_factory=list)
    copies: dict[PhotoRow, bool] = field(default_factory=dict)
    """Unlabelled copies of those photos. The answer holds for them, but teaches only once."""

    def settled(self, belongs: bool) -> list[PhotoRow]:
        copies = [copy for copy, answer in self.copies.items() if answer == belongs]
        return (self.confirmed if belongs else self.rejected) + copies


class EventScorer:
    """Scores some events for one user. Those under them are included.

    A model is cached under the very rows that it learned from, so every process follows new labels
    and a new index without being told.
    """

    def __init__(
        self, view: Viewpoint, tree: EventTree, events: Iterable[Event], only: Rows = EVERY_ROW
    ) -> None:
        """Truths are to be trusted `only` at these positions, which may save scoring the rest."""
        self.view, self.tree, self._only = view, tree, only
        self._events = {below.id: below for event in events for below in tree.branch(event)}
        self.labels = self._read_labels()
        self._own_truths: dict[UUID, np.ndarray] | None = None

    def verdict(self, event: Event) -> Verdict:
        """A label beats the model, and what the event's children say."""
        if self._own_truths is None:
            self._own_truths = self._score()
        own = self._own_truths.get(event.id)
        verdict = Verdict(self.view.nothing() if own is None else own.copy())
        verdict = any_of([verdict, *map(self.verdict, self.tree.children(event))])
        labels = self.labels[event.id]
        verdict.place(self.view.matrices, labels.settled(True), 1, 1)
        verdict.place(self.view.matrices, labels.settled(False), 0, 0)
        return verdict

    def key(self) -> Hashable:
        """Equal for scorers that, from one viewpoint that knows words, give the same verdicts."""

        def facts(event: Event) -> Hashable:
            labels = self.labels[event.id]
            answers = tuple(labels.confirmed), tuple(labels.rejected), tuple(labels.copies.items())
            return event.id, event.parent_id, self._phrase(event), answers

        return model_is_ready(), *map(facts, self._events.values())

    def models(self, event: Event) -> list[LinearModel]:
        """The best informed first. A photo belongs if any of them says so."""
        view, (confirmed, rejected) = self.view, self._teaching(event)
        phrase = self._phrase(event) if model_is_ready() else ""
        if not view.knows_words or not len(view.matrices) or not (phrase or len(confirmed)):
            return []

        def learned(examples: np.ndarray) -> LinearModel:
            def learn() -> LinearModel:
                name = text_encoder.kept_direction(phrase) if phrase else None
                rows = view.matrices.embeddings
                return event_model.learn(view.background, name, rows[examples], rows[rejected])

            return _models.get((view.key, phrase, examples.tobytes(), rejected.tobytes()), learn)

        name_still_counts = phrase and 0 < len(confirmed) < ENOUGH_TO_NARROW
        return [learned(confirmed), *([learned(confirmed[:0])] if name_still_counts else [])]

    def _score(self) -> dict[UUID, np.ndarray]:
        if not len(self.view.matrices):
            return {}
        if not self.view.knows_words:
            return {event.id: self._without_words(event) for event in self._events.values()}
        models = [(i, model) for i, event in self._events.items() for model in self.models(event)]
        if not models:
            return {}
        # One pass over the embeddings serves every event.
        weights = np.stack([model.weights for _, model in models])
        evidence = (self.view.matrices.embeddings.part(self._only) @ weights.T).T
        truths: dict[UUID, np.ndarray] = defaultdict(self.view.nothing)
        for (event_id, model), row in zip(models, evidence, strict=True):
            truth = truths[event_id]
            truth[self._only] = np.maximum(truth[self._only], space.truth(row + model.bias))
        return truths

    def _without_words(self, event: Event) -> np.ndarray:
        confirmed, rejected = self._teaching(event)
        if len(confirmed):
            grids = self.view.matrices.grids
            return like_layouts(
                self.view, grids(confirmed[-MOST_LAYOUTS:]), grids(rejected[-MOST_LAYOUTS:])
            )
        if icons := event.built_in and BUILT_IN[event.built_in].icons:
            return layout_truth(self.view, [[Term((0, 0, 1, 1), icon) for icon in icons]])
        return self.view.nothing()

    def _phrase(self, event: Event) -> str:
        """A built-in event keeps its meaning under a new name."""
        return BUILT_IN[event.built_in].phrase if event.built_in else event.name

    def _teaching(self, event: Event) -> tuple[np.ndarray, np.ndarray]:
        def positions(photos: list[PhotoRow]) -> np.ndarray:
            found = self.view.matrices.positions(row for _, row in photos)
            return found[:: -(-len(found) // MOST_LABELS) or 1]

        labels = self.labels[event.id]
        return positions(labels.confirmed), positions(labels.rejected)

    def _read_labels(self) -> dict[UUID, Labels]:
        """An event's owner teaches all who use it, and a user's own answers come on top."""
        user, circle = self.view.user, self.tree.circle
        answers: dict[tuple[UUID, UUID], tuple[int | None, bool]] = {}
        contents = set()
        for teacher in [*{event.owner for event in self._events.values()} - {user}, user]:
            ids = [e.id for e in self._events.values() if teacher in (user, e.owner)]
            labels = EventLabel.objects.filter(event__in=ids, user=teacher)
            seen = teaching_photos(circle if teacher == user else circle_of(teacher))
            # Reading from the labels' side keeps the cost apart from the size of the library.
            photos = seen.filter(id__in=labels.values("photo"))
            columns = ("event", "photo", "photo__sha256", "photo__indexes__id", "belongs")
            given = labels.filter(photo__in=photos).order_by("id").values_list(*columns)
            for event, photo, sha256, row, belongs in given:
                answers[event, photo] = row, belongs
                contents.add(sha256)
        by_event: dict[UUID, Labels] = defaultdict(Labels)
        copies = copies_on_show(circle, contents)
        for (event_id, photo_id), (row, belongs) in answers.items():
            of_event = by_event[event_id]
            (of_event.confirmed if belongs else of_event.rejected).append((photo_id, row))
            for copy in copies.get(photo_id, []):
                if (event_id, copy[0]) not in answers:
                    of_event.copies[copy] = belongs
        return by_event
