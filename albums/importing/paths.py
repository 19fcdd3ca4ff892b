"""Importing from the server's own disks, as the command does."""

from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path

from accounts.models import User
from albums.importing import batches, folders, matching, privacy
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
    sidecars = scan.sidecars() if scan else folders.copy_sidecars(batch, listing)
    media = scan.media() if scan else folders.copy_media(batch, listing)
    total = len(listing.files) + len(listing.problems) if scan else folders.count_files(listing)
    state, done = Import.State.STOPPED, count(1)
    # The lock keeps a worker from taking a slow import for an abandoned one.
    with batches.import_lock(batch.id):
        try:
            for entries in (sidecars, media):
                with closing(recorded(batch, entries)) as taken:
                    for _ in taken:
                        on_progress(next(done), total)
            state = Import.State.DONE
        finally:
            matching.settle(batch)
            privacy.end_holds(batch)
            error = (
                "" if state == Import.State.DONE else "It was interrupted. Run the command again."
            )
            owner.imports.filter(id=batch.id).update(state=state, error=error)
    if scan:
        scan.remember()
        # A nightly run would otherwise pile up a report of every file each night.
        owner.imports.filter(in_place=True, name=name, state=state).exclude(id=batch.id).delete()
    return batch
