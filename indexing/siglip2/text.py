"""The text tower: phrases as directions in the space of photo embeddings."""

import os
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from indexing.siglip2 import files
from indexing.siglip2.session import open_session
from indexing.siglip2.tokenizer import Tokenizer
from indexing.siglip2.vectors import unit

_TOKENS = 64
_MOST_CHARACTERS = 32 * _TOKENS
_PAD, _END = 0, 1


def token_ids(tokenizer: Tokenizer | SentencePieceProcessor, text: str) -> list[int]:
    """64 ids of the text as the model learnt it: in lower case, with single spaces."""
    tidy = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    tidy = tidy.encode(errors="ignore").decode()[:_MOST_CHARACTERS]
    ids = [*tokenizer.encode(tidy)[: _TOKENS - 1], _END]
    return ids + [_PAD] * (_TOKENS - len(ids))


class TextTower:
    """Safe to share between threads. The token table stays on disk."""

    def __init__(self, models: Path, threads: int = 1, precision: files.Precision = "int8") -> None:
        folder = files.prepared_folder(models, precision)
        self._tokenizer = Tokenizer(folder / files.TOKENIZER)
        self._session = open_session(folder / files.TEXT_GRAPH, threads, precision)
        self._table = np.lib.format.open_memmap(folder / files.TOKEN_TABLE, "r")

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors (texts, 768). Whatever follows a text's 63rd token is left out."""
        vectors = np.empty((len(texts), self._table.shape[1]), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            tokens = self._look_up(token_ids(self._tokenizer, text))
            vector[:] = self._session.run(["pooled"], {"tokens": tokens[None]})[0][0]
        return unit(vectors)

    def _look_up(self, ids: list[int]) -> np.ndarray:
        # Through the map, each row would bring its neighbours into memory, and they would stay.
        table, size = self._table, self._table.strides[0]
        with Path(str(table.filename)).open("rb") as file:
            rows = b"".join(os.pread(file.fileno(), size, table.offset + size * i) for i in ids)
        return np.frombuffer(rows, table.dtype).reshape(len(ids), -1).astype(np.float32)
