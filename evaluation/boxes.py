"""The boxes that a user might draw on the labelled photos, and what each class should find."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from evaluation import corpus
from evaluation.judgements import LEAST_SHARE, SIDES
from evaluation.training.examples import region_labels
from retrieval.scoring.layout import Box

PLACES = {"anywhere": (0.0, 0.0, 1.0, 1.0), **SIDES}
FEWEST_PHOTOS = 8
_REGIONS = ("sky", "tree", "road", "grass", "water", "building", "mountain")
_SIDE = 112
# The share of a place that a class must cover, for a photo to count as showing it there.
_RELEVANT = {"objects": LEAST_SHARE / 2, "regions": 0.1}


@dataclass(frozen=True)
class Subject:
    name: str
    boxes: dict[int, Box]
    """By photo, where it shows the class large enough to point at."""
    relevant: dict[str, np.ndarray]
    """For each of PLACES, (N,) bool."""
    judged: dict[str, np.ndarray]
    """Likewise: false where there is some of the class, but too little to count."""


def subjects(shared: Path, photo_set: str) -> Iterator[Subject]:
    """The classes that can be boxed in at least FEWEST_PHOTOS photos."""
    for name, masks in _masks(shared, photo_set).items():
        least = _RELEVANT[photo_set]
        boxable = np.flatnonzero(masks.mean(axis=(1, 2)) >= least).tolist()
        if len(boxable) < FEWEST_PHOTOS:
            continue
        shares = {place: _inside(masks, box).mean(axis=(1, 2)) for place, box in PLACES.items()}
        yield Subject(
            name,
            {photo: _box(masks[photo], photo_set == "regions") for photo in boxable},
            {place: share >= least for place, share in shares.items()},
            {place: (share >= least) | (share == 0) for place, share in shares.items()},
        )


def _masks(shared: Path, photo_set: str) -> dict[str, np.ndarray]:
    if photo_set == "objects":
        photos, empty = corpus.object_masks(shared, _SIDE), np.zeros((_SIDE, _SIDE), bool)
        names = sorted({name for masks in photos for name in masks})
        return {name: np.stack([masks.get(name, empty) for masks in photos]) for name in names}
    maps = (Image.fromarray(region_labels(p)) for p in corpus.photo_paths(shared, "regions"))
    labels = np.stack([np.array(m.resize((_SIDE, _SIDE), Image.Resampling.NEAREST)) for m in maps])
    return {name: labels == number for number, name in enumerate(_REGIONS)}


def _inside(masks: np.ndarray, box: Box) -> np.ndarray:
    left, top, right, bottom = (round(edge * _SIDE) for edge in box)
    return masks[:, top:bottom, left:right]


def _box(mask: np.ndarray, trim: bool) -> Box:
    """Around the largest piece. Nobody boxes all of a ragged sky, so `trim` keeps its bulk."""
    pieces, _ = ndimage.label(mask)
    rows, columns = np.nonzero(pieces == np.bincount(pieces[mask]).argmax())
    left, right = np.quantile(columns, (0.1, 0.9) if trim else (0, 1))
    top, bottom = np.quantile(rows, (0.1, 0.9) if trim else (0, 1))
    return left / _SIDE, top / _SIDE, (right + 1) / _SIDE, (bottom + 1) / _SIDE
