"""Importing from the server's own disks, as the command does."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from accounts.models import User
from albums.importing import batches, folders, matching
from albums.importing.entries import recorded
from albums.importing.in_place import InPlaceImport
from albums.importing.ingest import storable
from albums.importing.models import Import


def import_paths(
    owner: User,
    paths: list[Path],
    *,
    in_place: bool = False,
    folders_as_albums: bool = False,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> Import:
    """If it is interrupted, what has arrived stays, and gets its sidecars and albums."""
    listing = folders.find_files(paths)
    name = storable(", ".join(path.resolve().name for path in paths))[:200]
    batch = owner.imports.create(name=name, in_place=in_place, folders_as_albums=folders_as_albums)
    scan = InPlaceImport(batch, listing) if in_place else None
    entries = scan.entries() if scan else folders.copy_in(batch, listing)
    total = len(listing.files) + len(listing.problems) if scan else folders.count_files(listing)
    state = Import.State.STOPPED
    # The lock keeps a worker from taking a slow import for an abandoned one.
    with batches.import_lock(batch.id):
        try:
            with closing(recorded(batch, entries)) as taken:
                for done, _ in enumerate(taken, 1):
                    on_progress(done, total)
            state = Import.State.DONE
        finally:
            matching.settle(batch)
            error = (
                "" if state == Import.State.DONE else "It was interrupted. Run the command again."
            )
            owner.imports.filter(id=batch.id).update(state=state, error=error)
    if scan:
        scan.remember()
        # A nightly run would otherwise pile up a report of every file each night.
        owner.imports.filter(in_place=True, name=name, state=state).exclude(id=batch.id).delete()
    return batch
