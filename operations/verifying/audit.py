"""Checking a library's files against its database."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Max, QuerySet

from albums import storage
from albums.importing.folders import Found
from albums.importing.models import Source
from albums.models import MediaFile, Photo
from indexing.pipeline import unindexed_photos
from operations.backup.saving import Track
from operations.library import ledger
from operations.library.originals import is_intact, stored_hashes

# A crash orphans at most the uploads under way. Many more mean that the ledger is outdated too.
FEW_ORPHANS, MOST_ORPHANS = 8, 500
_SAME_IMPORT = timedelta(hours=1)
_DESCRIBED = ("role", "sha256", "name", "source_path", "photo__owner__username")


@dataclass(frozen=True)
class Finding:
    kind: str
    subject: str


def audit(troubled: dict[MediaFile, str]) -> Iterator[Finding]:
    """`troubled` is what `check_files` found."""
    for file, state in troubled.items():
        owner = file.photo.owner.username
        yield Finding(state, f"{file.name} of {owner}, at {storage.path_of(file)}")
    for sha256, kind in unclaimed().items():
        yield Finding(kind, str(storage.original_path(sha256)))
    for name, owner in unindexed_photos().values_list("filename", "owner__username"):
        yield Finding("unindexed", f"{name} of {owner}")


def check_files(track: Track = iter) -> dict[MediaFile, str]:
    """Reads every file. Returns what is wrong with those that are not as they were imported."""
    files = list(MediaFile.objects.select_related("photo__owner").only(*_DESCRIBED))
    with ThreadPoolExecutor(settings.WORKER_THREADS) as threads:
        intact = threads.map(lambda file: is_intact(storage.path_of(file), file.sha256), files)
        return {
            file: _state(file)
            for file, is_good in zip(track(files), intact, strict=True)
            # A photo may be deleted for good while we look.
            if not is_good and MediaFile.objects.filter(id=file.id, sha256=file.sha256).exists()
        }


def _state(file: MediaFile) -> str:
    """A file in the user's own folder is theirs to edit or unmount, so that is no damage."""
    try:
        status = storage.path_of(file).stat()
    except OSError:
        return "offline" if file.source_path else "missing"
    if not file.source_path:
        return "damaged"
    if not os.access(file.source_path, os.R_OK):
        return "offline"
    # An edit leaves a new size or time behind, and a failing disk does not.
    stamp = Found(file.source_path, status.st_size, status.st_mtime_ns).stamp
    as_imported = Source.objects.filter(
        owner=file.photo.owner, path=file.source_path, sha256=file.sha256, stamp=stamp
    )
    return "damaged" if as_imported.exists() else "changed"


def _kept() -> QuerySet[MediaFile]:
    return MediaFile.objects.filter(source_path="")


def unclaimed() -> dict[str, str]:
    """The originals that no photo has: "orphaned" by a crash, or "forgotten" by the database."""
    hashes = stored_hashes() - set(_kept().values_list("sha256", flat=True))
    stored_at = {h: storage.original_path(h).stat().st_mtime for h in still_unclaimed(hashes)}
    if not stored_at:
        return {}
    noted = ledger.read()
    acknowledged = {line.sha256 for line in noted.lines if not line.source_path}
    unnoted = {h: stored_at[h] for h in stored_at.keys() - acknowledged - noted.discarded}
    forgotten = acknowledged | _forgotten_among(unnoted, noted.since)
    return {sha256: "forgotten" if sha256 in forgotten else "orphaned" for sha256 in stored_at}


def _forgotten_among(stored_at: dict[str, float], ledger_since: float) -> set[str]:
    """Of files that the ledger does not name. For those older than it, only their times tell."""
    newest = Photo.objects.aggregate(at=Max("added_at"))["at"]
    if len(stored_at) > min(MOST_ORPHANS, max(FEW_ORPHANS, _kept().count() // 2)):
        return set(stored_at)
    too_new = (newest + _SAME_IMPORT).timestamp() if newest else 0
    return {sha256 for sha256, at in stored_at.items() if too_new < at < ledger_since}


def still_unclaimed(hashes: Iterable[str]) -> Iterator[str]:
    """Yields each while holding its lock, so that an upload under way is never among them."""
    for sha256 in sorted(hashes):
        with ExitStack() as held:
            # Nothing is being uploaded to a library that cannot be written to.
            with suppress(OSError):
                held.enter_context(storage.content_lock(sha256))
            claimed = _kept().filter(sha256=sha256).exists()
            if not claimed and storage.original_path(sha256).exists():
                yield sha256
