"""Turning the checkpoint into the files that the towers run from."""

import shutil
from pathlib import Path

import numpy as np

from indexing.siglip2 import files, towers
from indexing.siglip2.checkpoint import Checkpoint

RANGES = Path(__file__).with_name("ranges.npz")
TOKEN_EMBEDDING = "text_model.embeddings.token_embedding.weight"
_VOCABULARY = 256_000
_ROWS_AT_ONCE = 16_000


def convert(
    checkpoint: Checkpoint, folder: Path, precision: files.Precision, on_progress: files.OnProgress
) -> None:
    ranges = dict(np.load(RANGES)) if precision == "int8" else None
    on_progress("preparing", 0, 3)
    towers.vision_tower(checkpoint.tensor, ranges).graph.save(folder / files.VISION_GRAPH)
    on_progress("preparing", 1, 3)
    towers.text_tower(checkpoint.tensor, ranges).graph.save(folder / files.TEXT_GRAPH)
    on_progress("preparing", 2, 3)
    _write_token_table(checkpoint, folder / files.TOKEN_TABLE)
    shutil.copyfile(checkpoint.tokenizer, folder / files.TOKENIZER)
    on_progress("preparing", 3, 3)


def _write_token_table(checkpoint: Checkpoint, path: Path) -> None:
    header = {"descr": "<f2", "fortran_order": False, "shape": (_VOCABULARY, towers.WIDTH)}
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, header)
        for start in range(0, _VOCABULARY, _ROWS_AT_ONCE):
            rows = checkpoint.tensor(TOKEN_EMBEDDING, slice(start, start + _ROWS_AT_ONCE))
            file.write(rows.astype("<f2").tobytes())
