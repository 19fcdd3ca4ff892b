"""The photos that detectors may learn from, and what is known about each of their patches."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from evaluation import corpus
from indexing.extractors.aggregation import aggregate
from indexing.extractors.tokens import SIDE
from indexing.siglip2.vision import VisionOutput
from indexing.vocabulary import CLASSES, NONE_OF_THESE, share_planes

PATCH_LABELS = Path(__file__).with_name("patches.csv")

# The classes that each label of `regions` may stand for, by the label's number.
REGION_CLASSES = (
    ("sky",),
    ("foliage",),
    ("ground/floor", "ground/sand"),
    ("ground/grass",),
    ("water",),
    ("building",),
    ("mountain",),
    ("people", NONE_OF_THESE),
)

# Likewise for `objects`. Other categories are none of these.
OBJECT_CLASSES = {
    "person": ("people",),
    **dict.fromkeys(("cup", "wine glass", "vase"), ("interior/china",)),
    **dict.fromkeys(("bed", "couch"), ("interior/fabric",)),
    "bowl": ("interior/china", NONE_OF_THESE),
    "potted plant": ("foliage", "interior/china", NONE_OF_THESE),
    **dict.fromkeys(("chair", "bench", "dining table"), ("interior", NONE_OF_THESE)),
    **dict.fromkeys(("tie", "backpack", "handbag"), ("people", NONE_OF_THESE)),
}

PEOPLE_WORDS = re.compile(
    r"\b(m[ae]n|wom[ae]n|boy|girl|child|children|kid|baby|toddler|person|people|guy|lad(y|ie)"
    r"|someone|crowd|family|couple|player|rider|\w*(ski|surf|board|bik|climb|skat|hik|kayak)er"
    r"|\w*cyclist|teen(ager)?|adult|male|female|bride|groom|chef|owner|spectator|he|she)s?\b"
)
WATER_WORDS = {
    "water/pool": r"\bpool\b",
    "water/pond": r"\b(lake|pond)\b",
    "water/river": r"\b(river|stream|creek|rapids|ocean|sea|beach|surf|waves?)\b",
}
NOBODY_WORDS = re.compile(r"\b(who|people)\b.*\? (there (is|are) )?(no ?one|nobody|none|zero|0)\b")


@dataclass(frozen=True)
class Example:
    path: Path
    output: VisionOutput
    areas: list[tuple[np.ndarray, np.ndarray]] = field(default_factory=list)
    """Public labels: an area's share of each patch (196,), and the classes it may be (27,)."""
    patches: dict[int, int] = field(default_factory=dict)
    """Model-labelled patches: the class of a patch, both by number."""
    ruled_out: tuple[str, ...] = ()
    """Concepts that the photo's captions or answers speak against."""
    has_people: bool | None = None


def load_examples(shared: Path, models: Path) -> list[Example]:
    """All of `regions`, which is scored by cross-validation, and the other sets' even halves."""
    patches: dict[str, dict[int, int]] = defaultdict(dict)
    with PATCH_LABELS.open() as lines:
        for line in csv.DictReader(lines):
            patches[line["photo"]][int(line["patch"])] = CLASSES.index(line["class"])
    areas, people = _public_areas(shared), who_has_people(shared)
    waters = _waters_ruled_out(shared)
    examples = []
    for name in corpus.SETS:
        photos = corpus.encoded(shared, models, name)
        for row, path in enumerate(photos.paths):
            if name == "regions" or photos.training[row]:
                mapped = VisionOutput(
                    photos.middle[row], photos.embedding[row], photos.word_cells[row]
                )
                ruled_out = waters.get(path, ()) + ("people",) * (people.get(path) is False)
                known = areas.get(path, []), patches[path.name], ruled_out, people.get(path)
                examples.append(Example(path, mapped, *known))
    return examples


def region_labels(photo: Path) -> np.ndarray:
    """The label map of a photo in `regions`."""
    with Image.open(photo.parents[1] / "labels" / f"{photo.stem}.png") as labels:
        return np.array(labels)


def who_has_people(shared: Path) -> dict[Path, bool]:
    """By polygons, captions and answers, for the photos where those are clear."""
    people = {}
    for path, masks in zip(*_objects(shared), strict=True):
        people[path] = "person" in masks
    for path, texts in zip(
        corpus.photo_paths(shared, "everyday"), corpus.captions(shared), strict=True
    ):
        mentions = sum(bool(PEOPLE_WORDS.search(text.lower())) for text in texts)
        if mentions != 1:
            people[path] = mentions > 1
    for path, texts in zip(corpus.photo_paths(shared, "home"), corpus.answers(shared), strict=True):
        if any(NOBODY_WORDS.search(text.lower()) for text in texts):
            people[path] = False
        elif (mentions := sum(bool(PEOPLE_WORDS.search(text.lower())) for text in texts)) != 1:
            people[path] = mentions > 1
    return people


def classes_of(*concepts: str) -> np.ndarray:
    """(27,) bool: the concepts, a parent standing for its children."""
    chosen = np.zeros(len(CLASSES), bool)
    for concept in concepts:
        chosen[share_planes(concept)] = True
    return chosen


def _waters_ruled_out(shared: Path) -> dict[Path, tuple[str, ...]]:
    """Captions name the kind of water far more surely than a patch shows it."""
    ruled_out = {}
    paths = corpus.photo_paths(shared, "everyday")
    for path, texts in zip(paths, corpus.captions(shared), strict=True):
        text = " ".join(texts).lower()
        named = {water for water, words in WATER_WORDS.items() if re.search(words, text)}
        ruled_out[path] = tuple(WATER_WORDS.keys() - named) if named else ("water/pool",)
    return ruled_out


def _objects(shared: Path) -> tuple[list[Path], list[dict[str, np.ndarray]]]:
    return corpus.photo_paths(shared, "objects"), corpus.object_masks(shared)


def _public_areas(shared: Path) -> dict[Path, list[tuple[np.ndarray, np.ndarray]]]:
    def area(mask: np.ndarray, concepts: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray]:
        return aggregate(mask[..., np.newaxis], SIDE).ravel(), classes_of(*concepts)

    areas = defaultdict(list)
    for path in corpus.photo_paths(shared, "regions"):
        labels = region_labels(path)
        areas[path] = [area(labels == label, names) for label, names in enumerate(REGION_CLASSES)]
    for path, masks in zip(*_objects(shared), strict=True):
        # Small objects lie in front of large ones, as a cup does on its table.
        taken = np.False_
        for name, mask in sorted(masks.items(), key=lambda item: item[1].sum()):
            areas[path].append(area(mask & ~taken, OBJECT_CLASSES.get(name, (NONE_OF_THESE,))))
            taken = taken | mask
    return areas
