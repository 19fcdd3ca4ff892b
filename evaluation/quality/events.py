"""Events from a name and examples, against the name alone; and what a review adds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from evaluation.judgements import Draw, event_draws, mean_average_precision
from evaluation.metrics import Table
from evaluation.stored import StoredHalf
from retrieval.scoring import event_model
from retrieval.scoring.event_model import LinearModel

MEANINGLESS = "Grandma's"
_ROUNDS, _QUESTIONS = 4, 5

Rows = Sequence[int] | np.ndarray
Ask = Callable[[LinearModel, np.ndarray, int], np.ndarray]


def run(shared: Path, models: Path) -> list[Table]:
    photos = StoredHalf(shared, models, "everyday")
    return [_teaching(photos), _review(photos)]


def taught(photos: StoredHalf, name: str, examples: Rows = (), rejected: Rows = ()) -> LinearModel:
    yes, no = (photos.embeddings[np.array(rows, int)] for rows in (examples, rejected))
    return event_model.learn(photos.background, photos.direction(name), yes, no)


def _teaching(photos: StoredHalf) -> Table:
    def truth(name: str, examples: Rows = ()) -> np.ndarray:
        return taught(photos, name, examples).truth(photos.embeddings)

    methods: dict[str, Callable[[Draw], np.ndarray]] = {
        "Name alone, as typed": lambda d: photos.cosines(d.name),
        "Name alone, as “a photo of …”": lambda d: photos.cosines(f"a photo of {d.name}."),
        "Tessera, name alone": lambda d: truth(d.name),
        "Tessera, name and one example": lambda d: truth(d.name, d.examples[:1]),
        "Tessera, name and three examples": lambda d: truth(d.name, d.examples[:3]),
        "Tessera, name and ten examples": lambda d: truth(d.name, d.examples),
        f"Tessera, “{MEANINGLESS}” and one example": lambda d: truth(MEANINGLESS, d.examples[:1]),
        f"Tessera, “{MEANINGLESS}” and ten examples": lambda d: truth(MEANINGLESS, d.examples),
    }
    draws = event_draws(photos.shared, photos.half, 10)
    scores = {name: mean_average_precision(draws, method) for name, method in methods.items()}
    typed, prompted, *_ = scores.values()
    rows = [(name, score, score / typed, score / prompted) for name, score in scores.items()]
    note = f"{photos.half.sum()} photos. Target for ten examples: 1.2× the name alone."
    return Table("Events", ("Method", "mAP", "× as typed", "× “a photo of …”"), rows, note)


def _review(photos: StoredHalf) -> Table:
    chance = np.random.default_rng(0)
    askers: dict[str, Ask] = {
        "None": lambda model, photos, count: np.arange(0),
        "At random": lambda model, photos, count: chance.permutation(len(photos))[:count],
        "The best matches": lambda model, photos, count: np.argsort(-model.evidence(photos))[
            :count
        ],
        "Tessera's choice": event_model.questions,
    }
    draws = event_draws(photos.shared, photos.half, 1)
    rows = [
        (name, float(np.mean([_after_review(photos, draw, ask) for draw in draws])))
        for name, ask in askers.items()
    ]
    note = (
        f"“{MEANINGLESS}” with one example, then {_ROUNDS} rounds of {_QUESTIONS} questions about "
        "every other photo. The rest are scored."
    )
    return Table("Reviewing an event", ("Questions", "mAP"), rows, note)


def _after_review(photos: StoredHalf, draw: Draw, ask: Ask) -> float:
    askable = draw.judged & (np.arange(len(draw.judged)) % 2 == 0)
    scored = replace(draw, judged=draw.judged & ~askable)
    examples, rejected = list(draw.examples), []
    model = taught(photos, MEANINGLESS, examples)
    for _ in range(_ROUNDS):
        candidates = np.flatnonzero(askable)
        asked = candidates[ask(model, photos.embeddings[candidates], _QUESTIONS)]
        askable[asked] = False
        examples += list(asked[draw.relevant[asked]])
        rejected += list(asked[~draw.relevant[asked]])
        model = taught(photos, MEANINGLESS, examples, rejected)
    return scored.average_precision(model.truth(photos.embeddings))
