"""Text as a direction among photos. The text tower loads on first need, once in a process."""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np
from django.conf import settings
from rest_framework.exceptions import ValidationError

from indexing.models import IndexVersion
from indexing.pipeline import model_is_ready
from indexing.siglip2.files import MODEL_VERSION
from indexing.stored_rows import current_version
from retrieval.models import KeptPhrase
from retrieval.scoring import phrase_match

if TYPE_CHECKING:
    from indexing.siglip2.text import TextTower

_loading = threading.Lock()


def why_no_words(version: IndexVersion | None = None) -> str:
    """Empty when words can be compared with photos."""
    if not (version or current_version()).knows_words:
        return "This library uses the classic features, which do not know words."
    return "" if model_is_ready() else "The model that knows words is not ready yet."


def require_words() -> None:
    if reason := why_no_words():
        raise ValidationError(reason)


def tower() -> "TextTower":
    require_words()
    with _loading:
        return _load_tower()


def direction(text: str) -> np.ndarray:
    """For what is typed into a search, which is never stored."""
    return _direction(" ".join(text.lower().split()))


@lru_cache(maxsize=1024)
def kept_direction(name: str) -> np.ndarray:
    """For an event's name."""
    return phrase_match.direction(_encode_and_keep, name)


@cache
def _load_tower() -> "TextTower":
    from indexing.siglip2.text import TextTower

    return TextTower(settings.MODELS_DIR, threads=min(settings.WORKER_THREADS, 4))


@lru_cache(maxsize=1024)
def _direction(text: str) -> np.ndarray:
    return phrase_match.direction(tower().encode, text)


def _encode_and_keep(texts: Sequence[str]) -> np.ndarray:
    kept = KeptPhrase.objects.filter(model=MODEL_VERSION, text__in=texts)
    vectors = {phrase.text: np.frombuffer(phrase.vector, np.float32) for phrase in kept}
    if missing := [text for text in texts if text not in vectors]:
        vectors.update(zip(missing, tower().encode(missing), strict=True))
        new = (
            KeptPhrase(model=MODEL_VERSION, text=t, vector=vectors[t].tobytes()) for t in missing
        )
        KeptPhrase.objects.bulk_create(new, ignore_conflicts=True)
    return np.stack([vectors[text] for text in texts])
