"""Checking a library's files against its database, and rebuilding what is derived."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings

from albums import jobs, renditions, storage
from albums.media.types import FileProblem
from albums.models import Job, MediaFile, Photo
from indexing.pipeline import INDEX, request_missing_indexes, unindexed_photos
from tessera.safety.backup import Track
from tessera.safety.files import set_aside, stored_hashes

DAMAGE = ("missing", "damaged")


@dataclass(frozen=True)
class Finding:
    kind: str
    subject: str


def audit(track: Track = iter) -> Iterator[Finding]:
    files = list(MediaFile.objects.select_related("photo__owner").only(*_DESCRIBED))
    with ThreadPoolExecutor(settings.WORKER_THREADS) as threads:
        for file, state in zip(track(files), threads.map(_state, files), strict=True):
            # A photo may be deleted for good while we look.
            if state and MediaFile.objects.filter(id=file.id, sha256=file.sha256).exists():
                owner = file.photo.owner.username
                yield Finding(state, f"{file.name} of {owner}, at {storage.path_of(file)}")
    for sha256 in _orphans():
        yield Finding("orphaned", str(storage.original_path(sha256)))
    for name, owner in unindexed_photos().values_list("filename", "owner__username"):
        yield Finding("unindexed", f"{name} of {owner}")


_DESCRIBED = ("sha256", "name", "source_path", "photo__owner__username")


def _state(file: MediaFile) -> str | None:
    """A file in the user's own folder is theirs to change or unmount, so that is no damage."""
    try:
        if storage.Incoming.at(storage.path_of(file)).sha256 == file.sha256:
            return None
    except FileNotFoundError:
        return "offline" if file.source_path else "missing"
    except OSError:
        pass
    return "changed" if file.source_path else "damaged"


def _orphans() -> Iterator[str]:
    """Yields each while holding its lock, so that an upload under way is never taken for one."""
    kept = MediaFile.objects.filter(source_path="")
    for sha256 in sorted(stored_hashes() - set(kept.values_list("sha256", flat=True))):
        with storage.content_lock(sha256):
            if storage.original_path(sha256).exists() and not kept.filter(sha256=sha256).exists():
                yield sha256


def repair(everything: bool, track: Track = iter) -> None:
    """Set orphans aside, make thumbnails and queue indexing: what is missing, or all of it."""
    for sha256 in _orphans():
        set_aside(sha256)
    for photo in track(list(Photo.objects.only("revision", "rotation"))):
        # An offline photo's thumbnail is all that can be shown of it, and could not be made again.
        if everything and storage.path_of(photo.original).exists():
            storage.remove_derived(photo.id)
            INDEX.request([photo.id])
        with suppress(FileProblem):
            renditions.thumbnail(photo)
    jobs.retry(Job.objects.all())
    request_missing_indexes()
