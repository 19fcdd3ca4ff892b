"""Making a copy of a database, from any earlier day or version, the library's own."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone

from albums import storage
from albums.models import Job, Photo, Worker
from operations.library.databases import apply_migrations, copy_tables, needs_migration, opened
from retrieval.icons.models import Detector, Icon, PlaneBatch
from retrieval.models import Event
from retrieval.saved.models import SavedSearch


@contextmanager
def loading(copy: Path) -> Iterator[str]:
    """Yields the alias of an up-to-date scratch copy, for the block to read or change.

    If the block ends well, its rows replace those of the library's database, all or nothing.
    """
    with storage.scratch_path() as scratch:
        shutil.copyfile(copy, scratch)
        with opened(scratch) as alias:
            if needs_migration(alias):
                apply_migrations(alias)
            _forget_workers(alias)
            _forget_index_row_ids(alias)
            _renew_trash(alias)
            yield alias
            copy_tables(alias, DEFAULT_DB_ALIAS)


def _forget_workers(alias: str) -> None:
    Worker.objects.using(alias).all().delete()
    Job.objects.using(alias).update(sent_at=None, running=False)


def _forget_index_row_ids(alias: str) -> None:
    """The ids of index rows that the copy lacks will be given to other photos."""
    PlaneBatch.objects.using(alias).all().delete()
    Detector.objects.using(alias).update(reached=0)
    SavedSearch.objects.using(alias).update(newest_row=0)


def _renew_trash(alias: str) -> None:
    """What was in the trash may be the very thing that the copy is wanted for."""
    now = timezone.now()
    Photo.objects.using(alias).exclude(trashed_at=None).update(trashed_at=now)
    for model in (Event, Icon):
        model.objects.using(alias).exclude(deleted_at=None).update(deleted_at=now)
