"""What the default cutoff shows, for things that are in the library and things that are not."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from evaluation import corpus
from evaluation.judgements import LEAST_SHARE, event_draws, halves_covered, mentions
from evaluation.metrics import Table, precision_and_recall
from evaluation.quality.events import MEANINGLESS, taught
from evaluation.quality.examples import like
from evaluation.quality.words import icon_truth
from evaluation.stored import StoredHalf
from evaluation.training.semantics import things
from retrieval.scoring import space

# Truths, and which of those photos are relevant.
Result = tuple[np.ndarray, np.ndarray]

_ABSENT = (
    "penguin, kangaroo, koala, rhinoceros, hippopotamus, panda, peacock, flamingo, octopus, "
    "jellyfish, crocodile, gorilla, submarine, space shuttle, army tank, steam locomotive, "
    "combine harvester, eiffel tower, pyramids, northern lights, tornado, igloo, microscope, "
    "typewriter, sewing machine, chessboard, harp, bagpipes, pineapple, lobster, croissant, "
    "broccoli, x-ray, circuit board, spreadsheet, dentist, a wedding cake with three tiers, "
    "a cat asleep on a laptop, an astronaut on the moon, asdfghjkl"
)
_TRANSLATED = {
    "street": "calle, rue, Straße, 街道, улица",
    "forest": "bosque, forêt, Wald, 森林, лес",
    "meal": "comida, repas, Mahlzeit, 吃饭, обед",
    "snow": "nieve, neige, Schnee, 雪, снег",
    "beach": "playa, plage, Strand, 海滩, пляж",
}
_CAPTIONS = 200
_SMALL_LIBRARY = 10


def run(shared: Path, models: Path) -> list[Table]:
    everyday, objects = (StoredHalf(shared, models, name) for name in ("everyday", "objects"))
    patterns = corpus.queries(shared)["events"]["patterns"]
    events = mentions(shared, everyday.half, patterns)
    plurals = {thing: rf"\b{thing.removesuffix('s')}(s|es)?\b" for thing in things()}
    named = {w: n for w, n in mentions(shared, everyday.half, plurals).items() if sum(n >= 2) >= 5}
    foreign = {w: events[name] for name, each in _TRANSLATED.items() for w in each.split(", ")}
    covered = halves_covered(shared, objects.half)
    areas = {w: (covered[w, "left"] + covered[w, "right"]) / 2 for w, _ in covered}
    ten, three = (event_draws(shared, everyday.half, count) for count in (10, 3))

    def event(name: str, examples: Iterable[int] = ()) -> np.ndarray:
        return taught(everyday, name, list(examples)).truth(everyday.embeddings)

    present = {
        "Text: event names": _by_captions(everyday, events),
        "Text: in five other languages": _by_captions(everyday, foreign),
        "Text: things that captions name": _by_captions(everyday, named),
        "Text: outlined objects": (_by_area(objects.text_truth(w), a) for w, a in areas.items()),
        "Text: the same, in ten photos": _small_libraries(objects, areas, wanted=1),
        "Word icons": (_by_area(icon_truth(objects, *q), a) for q, a in covered.items()),
        "Three examples": (
            (like(everyday, d.examples)[d.judged], d.relevant[d.judged]) for d in three
        ),
        "Event, ten examples": (
            (event(d.name, d.examples)[d.judged], d.relevant[d.judged]) for d in ten
        ),
        "Nameless event, ten examples": (
            (event(MEANINGLESS, d.examples)[d.judged], d.relevant[d.judged]) for d in ten
        ),
    }
    absent = {
        "Text: things in no photo": (everyday.text_truth(word) for word in _ABSENT.split(", ")),
        "Text: an object's photos taken out": (
            objects.text_truth(w, a == 0) for w, a in areas.items()
        ),
        "Text: the same, in ten photos": (t for t, _ in _small_libraries(objects, areas, wanted=0)),
        "Word icons: things in no photo": (
            icon_truth(everyday, word, "left") for word in _ABSENT.split(", ")
        ),
    }
    return [_present_table(present), _absent_table(absent), _caption_table(everyday)]


def _by_captions(photos: StoredHalf, counts: dict[str, np.ndarray]) -> Iterator[Result]:
    for text, count in counts.items():
        yield photos.text_truth(text)[count != 1], count[count != 1] >= 2


def _by_area(truth: np.ndarray, area: np.ndarray) -> Result:
    """Photos in which the thing is there but tiny count neither way."""
    judged = (area == 0) | (area >= LEAST_SHARE)
    return truth[judged], area[judged] > 0


def _small_libraries(
    photos: StoredHalf, areas: dict[str, np.ndarray], wanted: int
) -> Iterator[Result]:
    chance = np.random.default_rng(0)
    for word, area in areas.items():
        hits = chance.permutation(np.flatnonzero(area >= LEAST_SHARE))[:wanted]
        rows = np.append(hits, chance.permutation(np.flatnonzero(area == 0)))[:_SMALL_LIBRARY]
        yield photos.text_truth(word, rows), area[rows] > 0


def _present_table(groups: Mapping[str, Iterator[Result]]) -> Table:
    rows = []
    for name, results in groups.items():
        shown = [(truth >= space.CUTOFF, hits) for truth, hits in results if hits.any()]
        precision, recall = np.array([precision_and_recall(*each) for each in shown]).T
        answered = np.array([photos.any() for photos, _ in shown])
        rows.append((name, len(shown), answered.mean(), precision[answered].mean(), recall.mean()))
    columns = ("Query", "Queries", "With a match", "Precision", "Recall")
    note = "Means over queries. Captions miss things, which understates precision."
    return Table("Cutoff, present things", columns, rows, note)


def _absent_table(groups: Mapping[str, Iterator[np.ndarray]]) -> Table:
    rows = []
    for name, truths in groups.items():
        shown = np.array([np.sum(truth >= space.CUTOFF) for truth in truths])
        rows.append((name, len(shown), np.mean(shown == 0), shown.mean()))
    return Table("Cutoff, absent things", ("Query", "Queries", "No match", "Photos shown"), rows)


def _caption_table(photos: StoredHalf) -> Table:
    captions = np.array(corpus.captions(photos.shared))[photos.half][:_CAPTIONS, 0]
    shown = np.array([photos.text_truth(caption) >= space.CUTOFF for caption in captions])
    row = (len(captions), shown.diagonal().mean(), float(np.median(shown.sum(axis=1))))
    return Table("Cutoff, captions", ("Captions", "Own photo shown", "Median shown"), [row])
