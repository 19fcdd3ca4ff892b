"""What an import did, in counts and file by file."""

from collections import Counter
from typing import Any
from uuid import UUID

from django.db.models import Count, Q

from albums.importing.models import Entry, Import
from albums.media.sidecar_privacy import Privacy
from albums.models import Held

State = Entry.State
PAGE = 200
COUNTED = ("added", "already_there", "skipped", "failed")
# Each of these is among the added ones, or those that were already there.
NOTED = ("restored", "hidden", "trashed", "held")
LISTS = {
    "failed": Q(state=State.FAILED),
    "skipped": Q(state=State.SKIPPED),
    "restored": Q(state=State.KNOWN, fresh=True),
    "put_away": Q(put_away__gt=0),
    "held": Q(photo__in=Held.objects.filter(batch=None).values("photo")),
}
RESTORED = "It was in the trash, and is back in the library."
HELD = "Only you can see it, because the sidecar that says whether it was private has not come."
_PUT_AWAY = {
    Privacy.BINNED: "In the trash, because it was deleted in Google Photos or iCloud.",
    Privacy.LOCKED: "Hidden, because it was locked in Google Photos or hidden in iCloud.",
    Privacy.ARCHIVED: "Hidden, because it was archived in Google Photos.",
    Privacy.HIDDEN_IN_TESSERA: "Hidden, because it was hidden when it was exported.",
    Privacy.PRESUMED: "Hidden, because it seems to have been archived, locked or deleted.",
}


def counts(imports: list[Import]) -> dict[UUID, dict[str, int]]:
    found = {batch.id: Counter(dict.fromkeys(COUNTED + NOTED, 0)) for batch in imports}
    entries = Entry.objects.filter(batch__in=imports, state__in=COUNTED)
    groups = entries.values_list("batch", "state", "fresh", "put_away").annotate(Count("id"))
    for batch_id, state, fresh, put_away, count in groups:
        found[batch_id][state] += count
        if state == State.KNOWN and fresh:
            found[batch_id]["restored"] += count
        if put_away:
            found[batch_id]["trashed" if put_away & Privacy.BINNED else "hidden"] += count
    held = entries.filter(LISTS["held"]).values_list("batch")
    for batch_id, count in held.annotate(Count("photo", distinct=True)):
        found[batch_id]["held"] = count
    return {batch_id: dict(counted) for batch_id, counted in found.items()}


def reason_of(entry: Entry) -> str:
    put_away = (sentence for reason, sentence in _PUT_AWAY.items() if entry.put_away & reason)
    return next(put_away, RESTORED if entry.restored else entry.reason)


def listed(batch: Import, which: str, after: int = 0) -> list[dict[str, Any]]:
    """A page of one of `LISTS`."""
    entries = batch.entries.filter(LISTS[which], id__gt=after).defer("content").order_by("id")
    return [
        {"id": entry.id, "state": entry.state, "path": _shown(entry)}
        | {"reason": HELD if which == "held" else reason_of(entry)}
        for entry in entries[:PAGE]
    ]


def _shown(entry: Entry) -> str:
    """Never a whole path on the server."""
    if not entry.folder.startswith("/"):
        return entry.path
    return f"{entry.folder.rpartition('/')[2]}/{entry.name}"
