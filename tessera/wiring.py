"""What listens to which signal, and the kinds of background work. Nothing else registers any."""

from functools import partial
from typing import Any

from django.db.models.signals import post_delete, post_save
from django.utils.module_loading import import_string

from albums import signals
from albums.duplicates import groups
from albums.editing.album_acts import forget_old_acts
from albums.editing.history import log
from albums.importing import batches, receiving
from albums.jobs import job_queue
from albums.journal.models import forget_old_changes
from albums.links.stripped import trim_copies
from albums.models import MediaFile, Photo
from albums.photos import renditions, trash, twins
from albums.places import naming
from indexing import pipeline
from operations.library import ledger
from retrieval.discovery import jobs as discovery_jobs
from retrieval.events.tree import forget_deleted_events
from retrieval.icons import jobs as icon_jobs
from retrieval.icons.box_history import BOXES
from retrieval.icons.models import Example
from retrieval.icons.progress import forget_example
from tessera.celery import app


def connect_everything() -> None:
    _register_work()
    _connect_photos()
    _connect_heavy_listeners()
    _connect_chores()
    log.register(BOXES)


def _register_work() -> None:
    app.set_default()
    job_queue.register(
        pipeline.INDEX,
        batches.FINISH_IMPORT,
        naming.NAME_PLACE,
        renditions.VIDEO_NOW,
        renditions.VIDEO_AHEAD,
        icon_jobs.REVISE_ICON,
        discovery_jobs.DISCOVER,
    )


def _connect_photos() -> None:
    signals.pixels_changed.connect(groups.measure_look)
    signals.pixels_changed.connect(pipeline.queue_for_indexing)
    signals.details_changed.connect(naming.queue_for_naming)
    post_save.connect(groups.compare_again_if_redated, Photo)
    post_save.connect(twins.mark_twins, Photo)
    post_save.connect(ledger.note_file, MediaFile)
    post_delete.connect(ledger.note_deletion, Photo)
    post_delete.connect(forget_example, Example)


def _connect_heavy_listeners() -> None:
    """These bring the search with them, which is too heavy to import at start-up."""
    for signal, listener in (
        (signals.albums_read, "retrieval.saved.searches.update_albums"),
        (signals.sidecar_attached, "operations.exporting.record.apply_record"),
        (signals.manifest_found, "operations.exporting.manifest.apply_manifest"),
    ):
        signal.connect(partial(_import_and_call, listener), weak=False, dispatch_uid=listener)


def _import_and_call(listener: str, **sent: Any) -> None:
    import_string(listener)(**sent)


def _connect_chores() -> None:
    signals.sweeping.connect(batches.resume_imports)
    signals.sweeping.connect(icon_jobs.request_unfinished_icons)
    signals.sweeping.connect(discovery_jobs.request_unfinished_discoveries)
    for chore in (
        trash.purge_expired,
        batches.tend_imports,
        receiving.expire_uploads,
        trim_copies,
        forget_old_acts,
        log.forget_old_edits,
        forget_old_changes,
        forget_deleted_events,
        icon_jobs.forget_deleted_icons,
    ):
        signals.hourly.connect(chore)
