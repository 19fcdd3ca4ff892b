"""Mending a library's originals from its backups, and making again what is derived from them."""

from contextlib import suppress

from albums import storage
from albums.jobs import job_queue
from albums.media.types import FileProblem
from albums.models import Job, MediaFile, Photo
from albums.photos import renditions
from indexing.pipeline import INDEX, request_missing_indexes
from operations.backup.places import known_backups
from operations.backup.saving import Track
from operations.library.originals import copy_checked, lost_and_found, original_in, set_aside
from operations.verifying.audit import still_unclaimed, unclaimed


def repair(troubled: dict[MediaFile, str], rebuild: bool, track: Track = iter) -> list[MediaFile]:
    """`troubled` is what `check_files` found. Returns those of them that are mended."""
    mended = _mend_originals(list(troubled))
    _set_orphans_aside()
    # What was made of a file that is now away or damaged may be the last good picture of it.
    spared = {f.photo_id for f in troubled.keys() - mended if f.role != MediaFile.Role.SIDECAR}
    # And what was made of a damaged file may show the damage.
    suspect = {file.photo_id for file in mended}
    for photo in track(list(Photo.objects.only("revision", "rotation"))):
        if photo.id not in spared:
            _make_derived(photo, again=rebuild or photo.id in suspect)
    job_queue.retry(Job.objects.all())
    request_missing_indexes()
    return mended


def _mend_originals(files: list[MediaFile]) -> list[MediaFile]:
    """Returns those of which a good copy was found. A user's own folder is never written to."""
    backups, mended = known_backups(), []
    for file in files:
        sha256, target = file.sha256, storage.original_path(file.sha256)
        copies = [lost_and_found(sha256), *(original_in(root, sha256) for root in backups)]
        if not file.source_path and any(copy_checked(sha256, copy, target) for copy in copies):
            mended.append(file)
    return mended


def _set_orphans_aside() -> None:
    orphans = (sha256 for sha256, kind in unclaimed().items() if kind == "orphaned")
    for sha256 in still_unclaimed(orphans):
        set_aside(sha256)


def _make_derived(photo: Photo, again: bool) -> None:
    if again:
        storage.remove_derived(photo.id)
        INDEX.request([photo.id])
    with suppress(FileProblem):
        renditions.thumbnail(photo)
