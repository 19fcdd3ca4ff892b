"""Bringing a library back from its own folder: a snapshot, then the files that it does not know."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import close_old_connections

from accounts.models import User
from accounts.users import create_user, find_user
from albums import storage
from albums.importing.facts import add_sidecar
from albums.importing.ingest import Arrival, take_in
from albums.media.types import FileProblem, Offline, UnreadableMedia
from albums.models import MediaFile, Photo
from common.batches import batches
from operations.backup.saving import Track
from operations.library import ledger
from operations.library.databases import damage_in
from operations.library.ledger import Line
from operations.library.loading import loading
from operations.library.opening import copies_before_upgrades, unfinished_recovery
from operations.library.originals import set_aside, stored_hashes
from operations.library.snapshots import oldest_first, snapshots
from operations.recovery.nameless import add_nameless, sidecars_among
from operations.recovery.pausing import pause_all_sharing, stop_sharing_library

Role = MediaFile.Role


@dataclass
class Recovered:
    snapshot: Path | None = None
    paused_sharing: bool = False
    files: int = 0
    hidden: int = 0
    # Files that the ledger does not name, and that nobody was chosen to own.
    nameless: int = 0
    nameless_sidecars: int = 0
    stopped_sharing: list[str] = field(default_factory=list)
    new_users: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def recover(owner_of_nameless: str | None, track: Track = iter) -> Recovered:
    """Safe to repeat. On a sound database it only adds the files that this lacks."""
    report = Recovered()
    unfinished_recovery().touch()
    storage.sync(settings.DATA_DIR)
    noted = ledger.read()
    if not User.objects.exists():
        _load_newest_snapshot(noted.deleted_photos, report)
    _add_photos(noted.lines, report, track)
    named = {line.sha256 for line in noted.lines} | noted.discarded
    _add_nameless(owner_of_nameless, named, report, track)
    ledger.rewrite()
    unfinished_recovery().unlink()
    return report


def _load_newest_snapshot(deleted: set[str], report: Recovered) -> None:
    copies = oldest_first([*snapshots(), *copies_before_upgrades()])
    report.snapshot = next((copy for copy in reversed(copies) if not damage_in(copy)), None)
    if report.snapshot:
        with loading(report.snapshot) as alias:
            for ids in batches(deleted):
                Photo.objects.using(alias).filter(id__in=ids).delete()
            report.paused_sharing = pause_all_sharing(alias)


def _user(name: str, is_admin: bool, report: Recovered) -> User:
    if (user := find_user(name)) is None:
        user = create_user(name, None)
        if is_admin:
            User.objects.filter(id=user.id).update(is_admin=True)
        report.new_users.append(user.username)
    # These files were accepted once, so a quota does not keep them out now.
    user.quota_bytes = None
    return user


def _stop_sharing_all(owner: User, report: Recovered) -> None:
    """The owner may have hidden a photo since the ledger last heard of it."""
    if stop_sharing_library(owner):
        report.stopped_sharing.append(owner.username)


def _add_photos(lines: list[Line], report: Recovered, track: Track) -> None:
    # Administrators first, since the first user of a library is made one.
    standing = {line.owner: line.owner_is_admin for line in lines}
    names = sorted(standing, key=lambda name: not standing[name])
    owners = {name: _user(name, standing[name], report) for name in names}
    files = MediaFile.objects.values_list("photo", "sha256")
    known = {(str(photo), sha256) for photo, sha256 in files.iterator()}
    photos: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        photos[line.photo].append(line)
    lacking = [p for p in photos.values() if any((n.photo, n.sha256) not in known for n in p)]
    held = set(MediaFile.objects.values_list("photo__owner__username", "sha256").iterator())
    # A line may also be left from a sidecar that was replaced, or from a merge that was undone.
    coming = (n for p in lacking for n in p if (n.owner, n.sha256) not in held and n.file.exists())
    for name in {line.owner for line in coming}:
        _stop_sharing_all(owners[name], report)

    def add(photo: list[Line]) -> Recovered:
        try:
            return _add_photo(owners[photo[0].owner], photo)
        finally:
            close_old_connections()

    with ThreadPoolExecutor(settings.WORKER_THREADS) as threads:
        for _, added in zip(track(lacking), threads.map(add, lacking), strict=True):
            report.files += added.files
            report.hidden += added.hidden
            report.problems += added.problems


def _add_photo(owner: User, lines: list[Line]) -> Recovered:
    """The lines are about one photo. A crash may have left a part of it added."""
    added, photo = Recovered(), None
    for line in sorted(lines, key=lambda line: Role.values.index(line.role)):
        known = MediaFile.objects.filter(photo__owner=owner, sha256=line.sha256).first()
        try:
            if line.role == Role.SIDECAR:
                if photo and line.file.exists() and not photo.files.filter(sha256=line.sha256):
                    # It is newer than the snapshot, and may have said that its photo is locked.
                    added.hidden |= _hide(photo) if line.private else 0
                    add_sidecar(photo, line.name, _checked(line).path.read_bytes())
                    added.files += 1
            elif known:
                photo = photo or known.photo
            else:
                arrived = take_in(owner, _arrival(line)).photo
                photo = photo or arrived
                added.files += 1
                added.hidden |= _hide_if_private(arrived, line)
        except FileProblem as error:
            added.problems.append(f"{line.name} of {owner.username}: {error}")
    if photo:
        added.hidden |= _hide_if_private(photo, lines[-1])
    return added


def _hide_if_private(photo: Photo, line: Line) -> int:
    """A photo that has the line's own id came from the snapshot, which knows better."""
    return _hide(photo) if line.private and str(photo.id) != line.photo else 0


def _hide(photo: Photo) -> int:
    return Photo.objects.filter(id=photo.id, hidden=False).update(hidden=True)


def _checked(line: Line) -> storage.Incoming:
    try:
        incoming = storage.Incoming.at(line.file)
    except OSError as error:
        raise Offline(f"{line.file} cannot be read. {error.strerror}.") from error
    if incoming.sha256 != line.sha256:
        raise UnreadableMedia(f"{line.file} is damaged or has changed.")
    return incoming


def _arrival(line: Line) -> Arrival:
    incoming, modified = _checked(line), datetime.fromisoformat(line.timeline_at)
    return Arrival(incoming, line.name, modified, in_place=str(incoming.path) == line.source_path)


def _add_nameless(name: str | None, named: set[str], report: Recovered, track: Track) -> None:
    """Files from before the ledger, or whose lines are lost. They might be anybody's."""
    hashes = stored_hashes() - named - set(MediaFile.objects.values_list("sha256", flat=True))
    if name is None and User.objects.count() == 1:
        name = User.objects.get().username
    if name is None or not hashes:
        report.nameless = len(hashes)
        return
    owner = _user(name, False, report)
    _stop_sharing_all(owner, report)
    sidecars = sidecars_among(hashes)
    hidden = any(sidecars.values())
    for sha256 in track(sorted(hashes - sidecars.keys())):
        try:
            add_nameless(owner, sha256, hidden)
            report.files += 1
            report.hidden += hidden
        except FileProblem as error:
            report.problems.append(f"{storage.original_path(sha256)}: {error}")
    # Last, so that a recovery that is repeated still reads them.
    for sha256 in sidecars:
        set_aside(sha256)
    report.nameless_sidecars = len(sidecars)
