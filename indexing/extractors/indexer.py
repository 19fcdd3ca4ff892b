"""Pixels in, index row out, by either feature extractor. Importing this loads no model code."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from indexing.extractors.weights import weights_path
from indexing.row import IndexRow
from indexing.siglip2 import word_cells
from indexing.siglip2.files import MODEL_VERSION
from indexing.vocabulary import PLANES

EXTRACTORS = ("siglip2", "classic")

# Raise this when the code makes a different row from the same arrays.
RECIPE = 1


class Indexer(Protocol):
    def index(self, pixels: NDArray[np.uint8]) -> IndexRow:
        """The row for what `model_input` made. Threads may call this at the same time."""


@cache
def index_version(name: str) -> str:
    """Rows are comparable only if the same version made them."""
    digest = hashlib.sha256(repr((RECIPE, PLANES)).encode())
    digest.update(weights_path(name).read_bytes())
    if name == "siglip2":
        digest.update(MODEL_VERSION.encode() + word_cells.WEIGHTS.read_bytes())
    return f"{name}-{digest.hexdigest()[:12]}"


def model_input(name: str, image: Image.Image) -> NDArray[np.uint8]:
    """An upright RGB image, squeezed to the extractor's size."""
    size = (224, 224)
    if name == "classic":
        size = (360, 240) if image.width >= image.height else (240, 360)
    return np.asarray(image.resize(size, Image.Resampling.BILINEAR))


def load_indexer(name: str, models: Path) -> Indexer:
    if name == "classic":
        from indexing.extractors.classic import ClassicIndexer

        return ClassicIndexer()
    from indexing.extractors.tokens import TokenIndexer

    return TokenIndexer(models)
