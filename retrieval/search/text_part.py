"""The part of a search that the search box makes: what photos show, and what is written of them."""

import numpy as np
from django.db.models import QuerySet

from albums.models import Photo
from retrieval.events.taxonomy import BUILT_IN
from retrieval.events.tree import EventTree
from retrieval.events.truth import EventScorer
from retrieval.memory import text_encoder
from retrieval.memory.caption_index import mentioning
from retrieval.memory.verdict import Verdict, any_of
from retrieval.memory.viewpoint import Viewpoint
from retrieval.models import Event
from retrieval.scoring import event_model, phrase_match

# A photo that is called just this comes first. One that only mentions the words always matches,
# but ranks below those that clearly show the thing.
EXACT_MENTION = 0.98
MENTION = 0.6
ONLY_WRITTEN = "Only file names, captions, keywords, people, places and events were searched."


def text_verdict(
    view: Viewpoint, photos: QuerySet[Photo], text: str, rejected: np.ndarray
) -> Verdict:
    """`rejected` holds the positions of photos that the user wants fewer of."""
    reason = text_encoder.why_no_words(view.version)
    if reason:
        view.notice = f"{reason} {ONLY_WRITTEN}"
    verdict = Verdict(view.nothing() if reason else _shown(view, text, rejected))
    exact, partial = mentioning(photos, text, view.matrices)
    verdict.squeeze(partial.positions, partial.unindexed, MENTION, 1)
    verdict.squeeze(exact.positions, exact.unindexed, EXACT_MENTION, 1)
    tree = EventTree(view.user)
    if not (named := tree.named(text)):
        return verdict
    scorer = EventScorer(view, tree, named)
    events = [event for event in named if reason or _says_more_than_its_name(scorer, event)]
    verdict = any_of([verdict, *map(scorer.verdict, events)])
    for event in events:
        verdict.place(view.matrices, scorer.labels[event.id].settled(False), 0, 0)
    return verdict


def _shown(view: Viewpoint, text: str, rejected: np.ndarray) -> np.ndarray:
    embeddings = view.matrices.embeddings
    if not len(embeddings):
        return view.nothing()
    phrase = text_encoder.direction(text)
    if not len(rejected):
        return phrase_match.text_truth(embeddings, view.matrices.word_cells, phrase, view.library)
    model = event_model.learn(view.background, phrase, embeddings[:0], embeddings[rejected])
    return model.truth(embeddings)


def _says_more_than_its_name(scorer: EventScorer, event: Event) -> bool:
    renamed = event.built_in and event.name != BUILT_IN[event.built_in].name
    labels = scorer.labels[event.id]
    return bool(renamed or labels.confirmed or labels.rejected or scorer.tree.children(event))
