"""SentencePiece's tokens in 5 MB, where its own tables for 256,000 pieces take 45.

Byte-pair encoding only ever looks up stretches of the text. So a small vocabulary of the pieces
that occur in a text splits it exactly as the whole one does.
"""

from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

_SPACE = "\N{LOWER ONE EIGHTH BLOCK}"
_ENTRY = np.dtype([("hash", np.int64), ("id", np.int32), ("score", np.float32), ("type", np.int8)])


def _hash(piece: str) -> int:
    # As strings, "-f" and "昭" have the same bytes in memory, and so the same hash.
    return hash(piece.encode())


class Tokenizer:
    """Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        model = ModelProto.FromString(path.read_bytes())
        pieces = enumerate(model.pieces)
        entries = np.fromiter(((_hash(p.piece), i, p.score, p.type) for i, p in pieces), _ENTRY)
        ordinary = entries["type"] == ModelProto.SentencePiece.NORMAL
        self._entries = entries[ordinary][entries["hash"][ordinary].argsort()]
        self._hashes = self._entries["hash"].copy()
        self._special_ids = entries["id"][~ordinary].tolist()
        self._special = ModelProto(
            pieces=[model.pieces[i] for i in self._special_ids],
            trainer_spec=model.trainer_spec,
            normalizer_spec=model.normalizer_spec,
        ).SerializeToString()
        self._longest = model.trainer_spec.max_sentencepiece_length

    def encode(self, text: str) -> list[int]:
        marked, lengths = text.replace(" ", _SPACE), range(1, self._longest + 1)
        stretches = list({marked[at : at + n] for at in range(len(marked)) for n in lengths})
        hashes = np.fromiter(map(_hash, stretches), np.int64)
        nearest = self._entries.take(self._hashes.searchsorted(hashes), mode="clip")
        found = np.flatnonzero(nearest["hash"] == hashes)
        small = ModelProto.FromString(self._special)
        for at in found:
            small.pieces.add(piece=stretches[at], score=nearest["score"][at])
        ids = self._special_ids + nearest["id"][found].tolist()
        processor = SentencePieceProcessor(model_proto=small.SerializeToString())
        return [ids[position] for position in processor.encode(text)]
