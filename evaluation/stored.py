"""The scoring half of a set, as the index stores it."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from evaluation import corpus
from evaluation.judgements import scoring_half
from indexing.siglip2.word_cells import compress
from retrieval.scoring import phrase_match, space
from retrieval.scoring.background import Background
from retrieval.scoring.embeddings import Embeddings


@dataclass(frozen=True)
class StoredHalf:
    shared: Path
    models: Path
    name: str

    @cached_property
    def half(self) -> np.ndarray:
        return scoring_half(self.shared, self.name)

    @cached_property
    def embeddings(self) -> Embeddings:
        return Embeddings.of(self._photos.embedding[self.half], space.shipped("photos").mean)

    @cached_property
    def word_cells(self) -> np.ndarray:
        return compress(self._photos.word_cells[self.half]).reshape(self.half.sum(), 49, -1)

    @cached_property
    def background(self) -> Background:
        return Background(self.embeddings[:])

    def direction(self, text: str) -> np.ndarray:
        return _direction(self.models, text)

    def text_truth(
        self, text: str, library: phrase_match.Rows = phrase_match.EVERY_ROW
    ) -> np.ndarray:
        """The truths of the photos in `library`, as if they were all that the user has."""
        truth = phrase_match.text_truth(
            self.embeddings, self.word_cells, self.direction(text), library
        )
        return truth[library]

    def cosines(self, text: str) -> np.ndarray:
        """What other photo apps rank by: the text's embedding against each photo's."""
        return self._photos.embedding[self.half] @ corpus.CachedText(self.models).encode([text])[0]

    @cached_property
    def _photos(self) -> corpus.Encoded:
        return corpus.encoded(self.shared, self.models, self.name)


@cache
def _direction(models: Path, text: str) -> np.ndarray:
    return phrase_match.direction(corpus.CachedText(models).encode, text)
