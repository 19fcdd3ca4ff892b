"""Measures what enters each matrix product of the float towers, so that 8 bits can hold it."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sentencepiece import SentencePieceProcessor

from evaluation import corpus
from indexing.siglip2 import checkpoint, convert, towers
from indexing.siglip2.session import open_session
from indexing.siglip2.text import token_ids

_PHOTOS_PER_SET = 8
_PHRASES = ("dog", "a photo of a cat.", "geburtstag", "海", "la plage au coucher du soleil", "2019")


def train(shared: Path, models: Path) -> None:
    """Rewrite the shipped ranges. Raise MODEL_VERSION if they change."""
    files = checkpoint.fetch(models / "download", lambda stage, done, total: None)
    photos = []
    for name in ("objects", "home", "albums", "everyday"):
        paths = [path for path in corpus.photo_paths(shared, name) if corpus.is_training(path)]
        photos += paths[:: len(paths) // _PHOTOS_PER_SET][:_PHOTOS_PER_SET]
    captions = np.array(corpus.captions(shared))[corpus.training_mask(shared, "everyday")]
    tokenizer = SentencePieceProcessor(model_file=str(files.tokenizer))
    table = files.tensor(convert.TOKEN_EMBEDDING)
    texts = [table[token_ids(tokenizer, text)][None] for text in (*captions[::50, 0], *_PHRASES)]
    pixels = [corpus.model_input(path) for path in photos]
    ranges = _measure(towers.vision_tower(files.tensor, None), "pixels", pixels)
    ranges |= _measure(towers.text_tower(files.tensor, None), "tokens", texts)
    np.savez_compressed(convert.RANGES, allow_pickle=False, **ranges)


def _measure(tower: towers.Tower, name: str, inputs: list[np.ndarray]) -> dict[str, np.ndarray]:
    """For each tap, its channels' means and their largest distances from them (2, channels)."""
    for tap, value in tower.taps.items():
        tower.graph.output(tap, value)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "tapped.onnx"
        tower.graph.save(path)
        session = open_session(path, threads=1)
        runs = [session.run(list(tower.taps), {name: each}) for each in inputs]
    ranges = {}
    for tap, values in zip(tower.taps, zip(*runs, strict=True), strict=True):
        rows = np.concatenate(values, axis=1)[0]
        mean = rows.mean(axis=0)
        ranges[tap] = np.stack([mean, np.abs(rows - mean).max(axis=0)]).astype(np.float16)
    return ranges
