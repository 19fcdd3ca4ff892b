"""The public photo sets, their labels and their split, and the image tower's output for each."""

import hashlib
import json
import os
import shutil
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from PIL import Image, ImageDraw, ImageOps

from indexing.extractors import indexer
from indexing.siglip2.files import Precision, prepared_folder
from indexing.siglip2.prepare import prepare
from indexing.siglip2.text import TextTower
from indexing.siglip2.vision import INPUT_SIDE, VisionOutput, VisionTower

SETS = ("regions", "objects", "home", "albums", "everyday")


def photo_paths(shared: Path, name: str) -> list[Path]:
    """The photos of a set, in the order that every array of this module uses."""
    return sorted((shared / "photos" / name).glob("*/*.jpg"))


def is_training(path: Path) -> bool:
    """Photos whose name has an even CRC-32 are for training and tuning, the others for scoring."""
    return zlib.crc32(path.name.encode()) % 2 == 0


def training_mask(shared: Path, name: str) -> np.ndarray:
    return np.array([is_training(path) for path in photo_paths(shared, name)])


def queries(shared: Path) -> dict[str, Any]:
    return json.loads((shared / "queries.json").read_bytes())


def captions(shared: Path) -> list[list[str]]:
    """The five captions of each photo in `everyday`."""
    by_name = json.loads((shared / "photos/everyday/captions.json").read_bytes())
    return [by_name[path.name] for path in photo_paths(shared, "everyday")]


def answers(shared: Path) -> list[list[str]]:
    """Each question about each photo in `home`, followed by its answer."""
    by_name = json.loads((shared / "photos/home/answers.json").read_bytes())
    paths = photo_paths(shared, "home")
    return [[f"{pair['q']} {pair['a']}" for pair in by_name[path.name]] for path in paths]


def object_masks(shared: Path, side: int = INPUT_SIDE) -> list[dict[str, np.ndarray]]:
    """For each photo in `objects`, each category's polygons as a boolean (side, side) mask."""
    masks: dict[str, dict[str, Image.Image]] = defaultdict(dict)
    for path in sorted((shared / "photos/objects").glob("instances_*.json")):
        labels = json.loads(path.read_bytes())
        images = {image["id"]: image for image in labels["images"]}
        categories = {category["id"]: category["name"] for category in labels["categories"]}
        for shape in labels["annotations"]:
            if shape["iscrowd"]:  # A crowd has no polygons.
                continue
            image = images[shape["image_id"]]
            size = image["width"], image["height"]
            mask = masks[image["file_name"]].setdefault(
                categories[shape["category_id"]], Image.new("1", size)
            )
            for polygon in shape["segmentation"]:
                ImageDraw.Draw(mask).polygon(polygon, fill=1)
    return [
        {name: np.array(mask.resize((side, side))) for name, mask in masks[path.name].items()}
        for path in photo_paths(shared, "objects")
    ]


def model_input(path: Path, extractor: str = "siglip2") -> np.ndarray:
    """The photo in a file, as the extractor takes it."""
    with Image.open(path) as image:
        return indexer.model_input(extractor, ImageOps.exif_transpose(image).convert("RGB"))


@dataclass(frozen=True)
class Encoded:
    """A set through the image tower. The arrays are mapped, in float16."""

    paths: list[Path]
    training: np.ndarray
    """(N,) bool."""
    middle: np.ndarray
    """(N, 14, 14, 768)."""
    embedding: np.ndarray
    """(N, 768)."""
    word_cells: np.ndarray
    """(N, 7, 7, 768)."""

    def output(self, row: int) -> VisionOutput:
        arrays = self.middle, self.embedding, self.word_cells
        return VisionOutput(*(array[row].astype(np.float32) for array in arrays))


def cache_folder(models: Path, precision: Precision = "int8") -> Path:
    return prepared_folder(models / "evaluation", precision)


def listing(paths: Iterable[Path]) -> str:
    """A short key that changes when a set's photos do."""
    return format(zlib.crc32(" ".join(path.name for path in paths).encode()), "08x")


def encoded(shared: Path, models: Path, name: str, precision: Precision = "int8") -> Encoded:
    """Encode a set on first use; a second caller waits for the first."""
    paths = photo_paths(shared, name)
    folder = cache_folder(models, precision) / f"{name}-{listing(paths)}"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.is_dir():
            prepare(models, precision=precision)
            _encode(paths, VisionTower(models, precision=precision), folder)
    arrays = [np.load(folder / f"{part.name}.npy", mmap_mode="r") for part in fields(VisionOutput)]
    return Encoded(paths, training_mask(shared, name), *arrays)


def _encode(paths: list[Path], tower: VisionTower, folder: Path) -> None:
    unfinished = folder.with_suffix(".unfinished")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir()
    arrays = {}
    for row, path in enumerate(paths):
        for part, value in vars(tower.encode(model_input(path))).items():
            if part not in arrays:
                arrays[part] = np.lib.format.open_memmap(
                    unfinished / f"{part}.npy", "w+", np.float16, (len(paths), *value.shape)
                )
            arrays[part][row] = value
    for array in arrays.values():
        array.flush()
    unfinished.rename(folder)


class CachedText:
    """The text tower, remembering on disk each phrase that it has encoded."""

    def __init__(self, models: Path, precision: Precision = "int8") -> None:
        self._models, self._precision = models, precision
        self._folder = cache_folder(models, precision) / "texts"
        self._folder.mkdir(parents=True, exist_ok=True)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        return np.stack([self._vector(text) for text in texts])

    def _vector(self, text: str) -> np.ndarray:
        path = self._folder / hashlib.sha256(text.encode()).hexdigest()
        if not path.exists():
            unfinished = path.with_suffix(f".{os.getpid()}")
            _text_tower(self._models, self._precision).encode([text]).tofile(unfinished)
            unfinished.replace(path)
        return np.fromfile(path, np.float32)


@cache
def _text_tower(models: Path, precision: Precision) -> TextTower:
    prepare(models, precision=precision)
    return TextTower(models, precision=precision)
