"""The text tower: phrases as directions in the space of photo embeddings."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from indexing.siglip2 import files
from indexing.siglip2.session import open_session
from indexing.siglip2.vectors import unit

_TOKENS = 64
_PAD, _END = 0, 1


def token_ids(tokenizer: SentencePieceProcessor, text: str) -> list[int]:
    """64 ids of the text as the model learnt it: in lower case, with single spaces."""
    tidy = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    ids = [*tokenizer.encode(tidy.encode(errors="ignore"))[: _TOKENS - 1], _END]
    return ids + [_PAD] * (_TOKENS - len(ids))


class TextTower:
    """Safe to share between threads. The token table is mapped, so only used rows take memory."""

    def __init__(self, models: Path, threads: int = 1, precision: files.Precision = "int8") -> None:
        folder = files.prepared_folder(models, precision)
        self._session = open_session(folder / files.TEXT_GRAPH, threads, precision)
        self._tokenizer = SentencePieceProcessor(model_file=str(folder / files.TOKENIZER))
        self._table = np.load(folder / files.TOKEN_TABLE, mmap_mode="r")

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors (texts, 768). Whatever follows a text's 63rd token is left out."""
        vectors = np.empty((len(texts), self._table.shape[1]), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            tokens = self._table[token_ids(self._tokenizer, text)].astype(np.float32)
            vector[:] = self._session.run(["pooled"], {"tokens": tokens[None]})[0][0]
        return unit(vectors)
