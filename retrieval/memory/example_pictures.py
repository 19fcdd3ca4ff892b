"""Indexing in a web process, for examples that cannot wait for the worker."""

import threading
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID

import numpy as np
from django.conf import settings
from django.core import signing
from rest_framework.exceptions import ValidationError

from albums import sandbox
from albums.media.read import read_media
from albums.media.types import FileProblem
from albums.models import Photo
from albums.photos import renditions
from indexing.extractors.indexer import Indexer, load_indexer, model_input
from indexing.pipeline import INDEX, model_is_ready
from indexing.row import GRID
from indexing.stored_rows import current_version, is_moving, save_row
from indexing.vocabulary import PLANES

# This many examples teach an event well. The worker gets to the rest.
ENOUGH_EXAMPLES = 20
MODEL_NOT_READY = "The search model is not ready yet. Try again when it has been downloaded."

_one_at_a_time = threading.Lock()


def index_examples(photo_ids: Iterable[UUID]) -> None:
    """Index those that still wait for it, until there are enough to learn from."""
    ids = list(photo_ids)
    photos, version = Photo.objects.filter(id__in=ids), current_version()
    lacking = min(len(ids), ENOUGH_EXAMPLES) - photos.filter(indexes__version=version).count()
    if lacking <= 0 or not model_is_ready() or is_moving():
        return
    failed = INDEX.jobs().failed().values("photo")
    waiting = photos.exclude(indexes__version=version).exclude(id__in=failed)
    if not (first := list(waiting[:lacking])):
        return
    with _indexer() as indexer:
        for photo in first:
            # The worker may have come to it meanwhile; it is also the one to report a bad file.
            if waiting.filter(id=photo.id).exists():
                with suppress(FileProblem):
                    pixels = model_input(settings.FEATURES, renditions.decode(photo).image)
                    save_row(photo, indexer.index(pixels))


def describe_picture(path: Path) -> str:
    """A picture's index as a signed token. The server keeps neither."""
    if not model_is_ready():
        raise ValidationError(MODEL_NOT_READY)
    if is_moving():
        raise ValidationError("The library is being indexed anew. Try again when that is done.")
    pixels = model_input(settings.FEATURES, sandbox.run(read_media, path).image)
    with _indexer() as indexer:
        row = indexer.index(pixels)
    packed = zlib.compress(row.grid.tobytes() + row.embedding.tobytes())
    return _signer().sign(urlsafe_b64encode(packed).decode())


def read_picture(token: str) -> tuple[np.ndarray, np.ndarray]:
    """The grid (1, len(PLANES), 7, 7) and the embedding (1, D) that a token holds."""
    try:
        data = zlib.decompress(urlsafe_b64decode(_signer().unsign(token)))
    except signing.BadSignature as error:
        problem = "This picture can no longer be read. Choose it again."
        raise ValidationError({"picture": [problem]}) from error
    grid = np.frombuffer(data, np.uint8, len(PLANES) * GRID * GRID)
    embedding = np.frombuffer(data, np.float16, offset=grid.size)
    return grid.reshape(1, -1, GRID, GRID), embedding[None].astype(np.float32)


@contextmanager
def _indexer() -> Iterator[Indexer]:
    """Loaded for the occasion: it is seldom needed here, and too large to keep."""
    with _one_at_a_time:
        yield load_indexer(settings.FEATURES, settings.MODELS_DIR)


def _signer() -> signing.Signer:
    return signing.Signer(salt=f"picture {current_version().name}")
