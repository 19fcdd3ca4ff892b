"""The image tower: one pass gives what is where, what the photo is about, and its word cells."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from indexing.siglip2.files import VISION_GRAPH, Precision, prepared_folder
from indexing.siglip2.session import open_session
from indexing.siglip2.vectors import unit

INPUT_SIDE = 224


@dataclass(frozen=True)
class VisionOutput:
    middle: np.ndarray
    """(14, 14, 768): the tokens that enter block 5."""
    embedding: np.ndarray
    """(768,), of unit length."""
    word_cells: np.ndarray
    """(7, 7, 768), each of unit length: 2x2 windows of the last tokens, through the head."""


class VisionTower:
    """Safe to share between threads."""

    def __init__(self, models: Path, threads: int = 1, precision: Precision = "int8") -> None:
        graph = prepared_folder(models, precision) / VISION_GRAPH
        self._session = open_session(graph, threads, precision)

    def encode(self, pixels: np.ndarray) -> VisionOutput:
        """Encode RGB uint8 (224, 224, 3): the whole photo, squeezed to a square."""
        middle, pooled = self._session.run(["middle", "pooled"], {"pixels": pixels})
        pooled = unit(pooled)
        return VisionOutput(
            middle.reshape(14, 14, -1), pooled[0].copy(), pooled[1:].reshape(7, 7, -1)
        )
