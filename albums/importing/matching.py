"""The end of an import: sidecars find their photos, and photos their albums.

It waits for the end because a photo, its JSON and its album's file may lie in three parts of a
Takeout. What finds no photo keeps waiting, for a part that is imported later.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import groupby
from operator import attrgetter

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from accounts.models import User
from albums.albums.contents import add_to_album, album_named
from albums.importing import facts, privacy
from albums.importing.models import Entry, Import
from albums.importing.overwriting import describes_overwritten
from albums.media.sidecar_names import is_json
from albums.media.sidecar_privacy import privacy_in_sidecar
from albums.media.sidecars import match_sidecars, read_sidecar, read_takeout_album
from albums.media.types import Metadata
from albums.models import Photo, Reading
from albums.signals import sidecar_attached

State = Entry.State
NO_PHOTO = "No photo matches this sidecar. It will be used if its photo is imported later."
AMBIGUOUS = "Several photos match this sidecar's name. Import it in one folder with its photo."
# Wall clocks around the world differ by up to this much.
_SAME_MOMENT = timedelta(hours=26)


def settle(batch: Import) -> None:
    """Safe to repeat."""
    privacy.apply_late_notes(batch)
    entries = Entry.objects.filter(batch__owner=batch.owner).defer("content").order_by("id")
    held = entries.filter(content__isnull=False)
    touched = set(batch.entries.values_list("tail", flat=True).distinct())
    waiting = held.exclude(state=State.ALBUM)
    for tail in touched & set(waiting.values_list("tail", flat=True).distinct()):
        photos = entries.filter(tail=tail, photo__isnull=False)
        _attach_sidecars(batch, list(waiting.filter(tail=tail)), list(photos))
    _fill_takeout_albums(batch, held.filter(state=State.ALBUM), touched)
    if batch.folders_as_albums:
        _fill_folder_albums(batch, held.filter(state=State.ALBUM))


def _attach_sidecars(batch: Import, sidecars: list[Entry], photos: list[Entry]) -> None:
    """All of them lie in folders that end alike."""
    used: set[int] = set()
    ambiguous: set[int] = set()

    def attach(sidecars: list[Entry], photos: list[Entry]) -> None:
        for sidecar, namesakes in _by_name(sidecars, photos):
            if fitting := _fitting(sidecar, namesakes):
                _attach(batch, sidecar, fitting)
                used.add(sidecar.id)
            elif len(namesakes) > 1:
                ambiguous.add(sidecar.id)

    beside: dict[tuple[object, str], tuple[list[Entry], list[Entry]]] = defaultdict(
        lambda: ([], [])
    )
    for side, group in enumerate((sidecars, photos)):
        for entry in group:
            beside[entry.batch_id, entry.folder][side].append(entry)
    for pair in beside.values():
        attach(*pair)
    # An edited copy in another part shares its original's JSON, so a used one is offered again.
    jsons = [sidecar for sidecar in sidecars if is_json(sidecar.name)]
    attach(jsons, [photo for photo in photos if not photo.has_json])
    attach([s for s in sidecars if s.id not in used and not is_json(s.name)], photos)
    described = {photo.photo_id for photo in photos if photo.has_json}
    known = [photo for photo in photos if photo.photo_id in described]
    # A part that is imported twice brings JSON that its photos have already.
    for sidecar, namesakes in _by_name([s for s in jsons if s.id not in used], known):
        if fitting := _fitting(sidecar, namesakes, check_date=True):
            _attach(batch, sidecar, fitting)
            used.add(sidecar.id)
    loose = [s for s in sidecars if s.id not in used and s.batch_id == batch.id and not s.tail]
    if loose:
        attach(loose, _namesakes_in_library(batch, loose))
    for sidecar in sidecars:
        this = Entry.objects.filter(id=sidecar.id)
        if sidecar.id in used:
            this.update(state=State.SIDECAR, reason="", content=None)
        elif sidecar.batch_id == batch.id:
            reason = AMBIGUOUS if sidecar.id in ambiguous else NO_PHOTO
            this.update(state=State.SKIPPED, reason=reason)


def _namesakes_in_library(batch: Import, sidecars: list[Entry]) -> list[Entry]:
    names = dict(batch.owner.photos.values_list("id", "filename"))
    matched = match_sidecars(set(names.values()), [sidecar.name for sidecar in sidecars])
    return [Entry(photo_id=id, name=name) for id, name in names.items() if name in matched]


def _by_name(sidecars: list[Entry], photos: list[Entry]) -> Iterator[tuple[Entry, list[Entry]]]:
    """Each sidecar with the entries of one name that it may describe."""
    named: list[dict[str, list[Entry]]] = [defaultdict(list), defaultdict(list)]
    for index, group in zip(named, (sidecars, photos), strict=True):
        for entry in group:
            index[entry.name].append(entry)
    for name, matches in match_sidecars(named[1], named[0]).items():
        for match in matches:
            for sidecar in named[0][match]:
                yield sidecar, named[1][name]


def _fitting(sidecar: Entry, namesakes: list[Entry], check_date: bool = False) -> list[Entry]:
    """The entries of the one photo that is meant. Cameras reuse names, so dates settle doubts."""
    ids = {entry.photo_id for entry in namesakes}
    in_one_folder = all(
        (entry.batch_id, entry.folder) == (sidecar.batch_id, sidecar.folder) for entry in namesakes
    )
    in_one_takeout = is_json(sidecar.name) and "/" in sidecar.tail
    if check_date or len(ids) > 1 or not (in_one_folder or in_one_takeout):
        stated = _metadata(sidecar).capture
        for reading in Reading.objects.filter(photo__in=ids) if stated else []:
            taken = facts.embedded(reading).capture
            if stated and taken and abs(taken.local - stated.local) > _SAME_MOMENT:
                ids.remove(reading.photo_id)
    return [entry for entry in namesakes if entry.photo_id in ids] if len(ids) == 1 else []


def _content(entry: Entry) -> bytes:
    """Read each time, so that a folder's sidecars are never all in memory."""
    return bytes(Entry.objects.values_list("content", flat=True).get(id=entry.id) or b"")


def _metadata(sidecar: Entry) -> Metadata:
    return read_sidecar(_content(sidecar)) or Metadata()


def _attach(batch: Import, sidecar: Entry, entries: list[Entry]) -> None:
    content = _content(sidecar)
    metadata = read_sidecar(content)
    photo = Photo.objects.filter(id__in=[e.photo_id for e in entries if e.photo_id]).first()
    if photo is None or metadata is None:
        return
    if batch.in_place and describes_overwritten(content, photo, [e.path for e in entries]):
        return
    # A sidecar with no folder, or one that only its date ties to a photo, is matched here alone.
    if (told := privacy_in_sidecar(sidecar.name, content, metadata)) is not None:
        for entry in entries:
            if entry.told is None:
                privacy.act_on_late(entry, told)
    facts.add_sidecar(photo, sidecar.name, content, supersede=batch.in_place)
    if not is_json(sidecar.name):
        is_new = any(entry.fresh and entry.batch_id == batch.id for entry in entries)
        sidecar_attached.send(Photo, photo=photo, content=content, fresh=is_new)
        return
    for entry in entries:
        entry.has_json = True
    Entry.objects.filter(id__in=[entry.id for entry in entries]).update(has_json=True)


def _add(owner: User, name: str, description: str, entries: Iterable[Entry]) -> None:
    if ids := [entry.photo_id for entry in entries if entry.photo_id]:
        add_to_album(owner, album_named(owner, name, description), ids)


def _fill_takeout_albums(batch: Import, albums: QuerySet[Entry], touched: set[str]) -> None:
    newest = {entry.tail: entry for entry in albums if entry.tail in touched}
    for tail, entry in newest.items():
        mine = Q(batch=batch)
        # Only in a Takeout does a folder go on in another import.
        if "/" in tail and entry.batch_id == batch.id:
            mine = Q(batch__owner=batch.owner)
        elif "/" not in tail and entry.batch_id != batch.id:
            continue
        if album := read_takeout_album(_content(entry)):
            photos = Entry.objects.filter(mine, tail=tail, photo__isnull=False)
            _add(batch.owner, album.title, album.description, photos.order_by(Lower("name"), "id"))


def _fill_folder_albums(batch: Import, takeout_albums: QuerySet[Entry]) -> None:
    photos = batch.entries.filter(photo__isnull=False).exclude(tail="")
    photos = photos.exclude(tail__in=takeout_albums.values("tail"))
    tails = photos.values_list("tail", flat=True).distinct()
    leaves = Counter(tail.rpartition("/")[2] for tail in tails)
    ordered = photos.only("tail", "photo", "batch").order_by("tail", Lower("name"))
    for tail, entries in groupby(ordered, attrgetter("tail")):
        leaf = tail.rpartition("/")[2]
        # 2019/Birthday and 2020/Birthday are two albums.
        _add(
            batch.owner,
            leaf if leaves[leaf] == 1 else tail.strip("/").replace("/", " – "),
            "",
            entries,
        )
