"""Putting away a photo that was locked, archived or deleted where it came from.

That is done in the transaction that adds it. A photo whose sidecar may yet come is `Held` in that
transaction instead, and so kept from everybody but its owner.
"""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from albums.importing.ingest import Arrival, Arrived, Reception
from albums.importing.models import Entry, Import, Note, PutAway
from albums.importing.notes import Word, noted_among, word_on
from albums.media.sidecar_privacy import HIDING, Privacy, promises_sidecars
from albums.models import Held, Photo


@dataclass(frozen=True)
class EntryReception(Reception):
    """`sidecars_read` is whether this import has no more of them to come."""

    entry: Entry
    word: Word
    sidecars_read: bool

    @property
    def _awaits_sidecar(self) -> bool:
        return self.word.told is None and self.word.promised

    def restores(self, photo: Photo) -> bool:
        if self.word.told and self.word.told & (Privacy.BINNED | Privacy.PRESUMED):
            return False
        return not (self._awaits_sidecar and Privacy.BINNED in _done_to(photo.id))

    def record(self, arrived: Arrived, arrival: Arrival) -> None:
        entry, photo = self.entry, arrived.photo
        entry.photo, entry.state = photo, Entry.State.ADDED if arrived.new else Entry.State.KNOWN
        # A clip that joins its still brings no photo.
        entry.fresh = arrived.restored or (arrived.new and photo.sha256 == arrival.incoming.sha256)
        if arrived.restored:
            _forget(photo.id, Privacy.BINNED)
        if self.word.told is not None:
            _act_on(entry, self.word.told)
        if entry.fresh and not entry.put_away:
            self._hold(photo)
        # Saved later, as the others are, it would be lost with a worker that is killed.
        if arrived.new or entry.fresh or entry.put_away:
            entry.save()

    def _hold(self, photo: Photo) -> None:
        awaits, suspect = self._awaits_sidecar, self.word.suspect
        # Its record withholds such a photo, but only when the import ends.
        unapproved = Privacy.UNAPPROVED in (self.word.told or Privacy.ORDINARY)
        if self.sidecars_read and not (awaits or suspect or unapproved):
            return
        hold = Held.objects.filter(photo=photo).first() or Held(photo=photo)
        hold.batch, hold.awaits_sidecar = self.entry.batch, hold.awaits_sidecar or awaits
        if suspect or (awaits and not self.sidecars_read):
            hold.hid |= bool(Photo.objects.filter(id=photo.id, hidden=False).update(hidden=True))
        hold.save()


def _act_on(entry: Entry, told: Privacy) -> None:
    """Call in a transaction, and save the entry in it.

    A photo that the library showed before is hidden only if it was locked. Nothing is done to a
    photo twice, so what its owner has brought out again stays out.
    """
    photo_id = entry.photo_id
    assert photo_id
    photo, hold = Photo.objects.filter(id=photo_id), Held.objects.filter(photo=photo_id)
    done, awaited = _done_to(photo_id), hold.filter(awaits_sidecar=True).exists()
    only_presumed = told == Privacy.PRESUMED
    if not only_presumed:
        entry.told = told
        if done & ~told & Privacy.BINNED:
            photo.update(trashed_at=None)
            _forget(photo_id, Privacy.BINNED)
        if done & ~told & Privacy.PRESUMED:
            photo.update(hidden=bool(done & HIDING & ~Privacy.PRESUMED))
            _forget(photo_id, Privacy.PRESUMED)
        entry.put_away &= told
    never_shown = entry.fresh or awaited or Privacy.PRESUMED in done
    due = (told if never_shown else told & _applies_to_shown(photo_id, told)) & ~done
    due &= ~Privacy.UNAPPROVED
    if Privacy.BINNED in due and _has_living_copy(entry):
        due &= ~Privacy.BINNED
    if due:
        release(hold)
        _put_away(photo_id, due)
        entry.put_away |= due
    elif awaited:
        release(hold.filter(batch=None))
        hold.update(awaits_sidecar=False)


def _applies_to_shown(photo_id: UUID, told: Privacy) -> Privacy:
    """An export may hold a photo twice, and call only one of the two archived."""
    from_export = Entry.objects.filter(photo=photo_id, fresh=True, told__isnull=False)
    if Privacy.ARCHIVED in told and from_export.exists():
        return Privacy.LOCKED | Privacy.ARCHIVED
    return Privacy.LOCKED


def _put_away(photo_id: UUID, reasons: Privacy) -> None:
    photo = Photo.objects.filter(id=photo_id)
    if reasons & HIDING:
        photo.update(hidden=True)
    if Privacy.BINNED in reasons:
        photo.filter(trashed_at=None).update(trashed_at=timezone.now())
    PutAway(photo_id=photo_id, reasons=_done_to(photo_id) | reasons).save()


def _done_to(photo_id: UUID) -> Privacy:
    return Privacy(sum(PutAway.objects.filter(photo=photo_id).values_list("reasons", flat=True)))


def _forget(photo_id: UUID, reason: Privacy) -> None:
    PutAway.objects.filter(photo=photo_id).update(reasons=F("reasons").bitand(~int(reason)))
    Entry.objects.filter(photo=photo_id).update(put_away=F("put_away").bitand(~int(reason)))


def _has_living_copy(entry: Entry) -> bool:
    """People delete one of two equal photos. An unsaved entry has had none come after it."""
    if entry.id is None:
        return False
    later = Entry.objects.filter(photo=entry.photo_id, id__gt=entry.id).exclude(tail=entry.tail)
    return any(
        not promises_sidecars(folder) if told is None else not told & Privacy.BINNED
        for told, folder in later.values_list("told", "folder")
    )


@transaction.atomic
def act_on_late(entry: Entry, told: Privacy) -> None:
    """For a sidecar that came after its photo, which may have been deleted since."""
    assert entry.photo_id
    if Photo.objects.select_for_update().filter(id=entry.photo_id).values_list("id").first():
        _act_on(entry, told)
        Entry.objects.filter(id=entry.id).update(told=entry.told, put_away=entry.put_away)


def apply_late_notes(batch: Import) -> None:
    """Safe to repeat."""
    entries = Entry.objects.filter(batch__owner=batch.owner_id, photo__isnull=False)
    held = Q(photo__in=Held.objects.values("photo"))
    wanted = Q(batch=batch) & held
    if Note.objects.filter(entry__batch=batch).exists():
        tails = batch.entries.filter(state=Entry.State.SIDECAR).values("tail")
        wanted |= Q(told=None) & (Q(batch=batch) | held | Q(tail__in=tails))
    for entry in noted_among(entries.filter(wanted)):
        word = word_on(entry, final=True)
        if word.told is not None and word.told != entry.told:
            act_on_late(entry, word.told)
        elif word.told is None and word.promised:
            batch.holds.filter(photo=entry.photo_id).update(awaits_sidecar=True)


@transaction.atomic
def end_holds(batch: Import, cut_off: bool = False) -> None:
    """Its sidecars are attached. Photos whose own may still come wait on for another import."""
    holds = batch.holds.all()
    if Note.objects.filter(entry__batch=batch).exists():
        untold = batch.entries.filter(told=None)
        if cut_off:
            holds.filter(photo__in=untold.values("photo")).update(awaits_sidecar=True)
        else:
            _release_sent_again(batch, untold)
    release(holds.filter(awaits_sidecar=False))
    _unhide(holds)
    holds.update(batch=None, hid=False)


def _release_sent_again(batch: Import, untold: QuerySet[Entry]) -> None:
    """A folder that was cut off or had a damaged sidecar is now whole, and has none for these."""
    waiting = waiting_for_owner(batch.owner)
    brought = Entry.objects.filter(photo=OuterRef("photo"), folder=OuterRef("folder"), fresh=True)
    again = untold.filter(Exists(brought), photo__in=waiting.values("photo"))
    read = batch.entries.exclude(state=Entry.State.FAILED)
    replaced = Exists(read.filter(folder=OuterRef("folder"), name=OuterRef("name")))
    failed = Entry.objects.filter(batch__owner=batch.owner_id, state=Entry.State.FAILED)
    lost = failed.filter(~replaced, notes__isnull=False).values("folder")
    for entry in again.exclude(folder__in=lost).prefetch_related("batch"):
        if promises_sidecars(entry.folder):
            continue
        if word_on(entry) == Word(told=None, suspect=False, promised=False):
            release(waiting.filter(photo=entry.photo_id))


def waiting_for_owner(owner: User) -> QuerySet[Held]:
    """The holds that no import is about to end."""
    return Held.objects.filter(photo__owner=owner, batch=None)


@transaction.atomic
def release(holds: QuerySet[Held]) -> None:
    _unhide(holds)
    holds.delete()


def _unhide(holds: QuerySet[Held]) -> None:
    Photo.objects.filter(id__in=holds.filter(hid=True).values("photo")).update(hidden=False)
