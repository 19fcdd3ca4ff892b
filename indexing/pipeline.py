"""From a new photo to its index row, in a Celery worker."""

import threading
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from PIL.Image import Image

from albums import sandbox, storage
from albums.jobs.job_queue import KILLS_ITS_WORKER, JobKind, NotYet, retry
from albums.media.read import read_media
from albums.media.types import FileProblem
from albums.models import Photo
from albums.photos import renditions
from indexing.extractors.indexer import Indexer, load_indexer, model_input
from indexing.siglip2.prepare import is_ready
from indexing.stored_rows import is_moving, save_row, switch_to_next, wanted_version

_loading = threading.Lock()
_cores = threading.Semaphore(settings.WORKER_THREADS)
_load_once = cache(load_indexer)


def model_is_ready() -> bool:
    return settings.FEATURES == "classic" or is_ready(settings.MODELS_DIR)


def indexer() -> Indexer:
    with _loading:
        return _load_once(settings.FEATURES, settings.MODELS_DIR)


def index_photo(photo: Photo) -> None:
    if not model_is_ready():
        raise NotYet
    name = _input_name(photo)
    waiting = storage.derived_path(photo.id, name)
    if storage.has_derived(photo.id, name):
        pixels = np.load(waiting)
    else:
        pixels = model_input(settings.FEATURES, _decoded(photo))
    _index(photo, pixels)
    waiting.unlink(missing_ok=True)


def _decoded(photo: Photo) -> Image:
    try:
        return renditions.decode(photo).image
    except FileProblem:
        _index_stand_in(photo)
        raise


def _index_stand_in(photo: Photo) -> None:
    """The thumbnail keeps a photo in search for as long as its original cannot be read."""
    if unindexed_photos().filter(id=photo.id).exists():
        with suppress(FileProblem):
            thumbnail = sandbox.run(read_media, renditions.thumbnail(photo))
            _index(photo, model_input(settings.FEATURES, thumbnail.image))


def _index(photo: Photo, pixels: np.ndarray) -> None:
    with _cores:
        row = indexer().index(pixels)
    save_row(photo, row)


INDEX = JobKind("index", index_photo, window=32 * max(settings.WORKER_THREADS, 2), queue="index")


def queue_for_indexing(*, photo: Photo, image: Image, **_: Any) -> None:
    """The model's input waits on disk, so that the original is decoded only once."""
    with storage.writing_derived(photo.id, _input_name(photo)) as path, path.open("wb") as file:
        np.save(file, model_input(settings.FEATURES, image))
    INDEX.request([photo.id])


def unindexed_photos() -> QuerySet[Photo]:
    """Those with no row of the wanted version."""
    version = wanted_version()
    return Photo.objects.exclude(indexes__version=version).exclude(next_index__version=version)


def request_missing_indexes() -> None:
    missing = unindexed_photos().exclude(jobs__kind=INDEX.name).order_by("timeline_at")
    ids = iter(list(missing.values_list("id", flat=True)))
    while batch := list(islice(ids, 500)):
        with transaction.atomic():
            INDEX.request(batch)


def catch_up() -> None:
    """Once after a start: a new version needs rows for offline and damaged photos too."""
    retry(INDEX.jobs().filter(photo__in=unindexed_photos()).exclude(error=KILLS_ITS_WORKER))
    request_missing_indexes()


def advance_move() -> None:
    """After an upgrade or a change of extractor, search moves over once all photos are done."""
    if is_moving() and not INDEX.jobs().waiting().exists():
        request_missing_indexes()
        if not INDEX.jobs().waiting().exists():
            switch_to_next()


def _input_name(photo: Photo) -> str:
    return f"{settings.FEATURES}-{photo.revision}.npy"
