"""What icons have left to go by, once parts and photos have been put away or deleted."""

from collections import Counter
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Exists, F, OuterRef

from accounts.models import User
from albums.visibility import visible_photos
from indexing.vocabulary import LABELS
from retrieval.icons.models import Detector, Example, Icon

_TEACH_AGAIN = "Choose “Teach an icon” on a photo that shows it."


def taught_parts(wholes: Iterable[Icon]) -> dict[str, Icon]:
    """By id. Deleted ones are among them for as long as they can be restored."""
    ids = {part for whole in wholes for part in whole.parts} - set(LABELS)
    return {str(part.id): part for part in Icon.objects.filter(id__in=ids)}


def blank_icons(icons: list[Icon]) -> set[UUID]:
    """Those of the icons, and of their parts, that can find nothing."""
    parts = [part for part in taught_parts(icons).values() if not part.deleted_at]
    by_boxes = {icon for icon in icons if not icon.parts} | set(parts)
    latest = Detector.objects.filter(icon__in=by_boxes, revision=F("icon__revision"))
    working = set(latest.exclude(weights=b"").values_list("icon", flat=True))
    for owner in {icon.owner for icon in by_boxes if icon.id not in working}:
        seen = Exists(visible_photos(owner).filter(id=OuterRef("photo")))
        boxes = Example.objects.filter(seen, icon__in=by_boxes, icon__owner=owner, shows=True)
        working.update(boxes.values_list("icon", flat=True))
    usable = {*LABELS, *map(str, working)}
    return {icon.id for icon in {*icons, *parts} if usable.isdisjoint(icon.parts or [str(icon.id)])}


def notices(user: User, icons: list[Icon]) -> dict[UUID, str]:
    """What is amiss with each. Only its owner hears of its boxes, or the names of its parts."""
    blank, parts = blank_icons(icons), taught_parts(icons)
    own = [icon for icon in icons if icon.owner_id == user.id]
    put_away = _boxes_off_show(user, own)

    def notice(icon: Icon) -> str:
        mine = icon.owner_id == user.id
        if icon.parts:
            taught = (parts.get(part) for part in icon.parts if part not in LABELS)
            lost = [_lost(part, mine) for part in taught if _is_lost(part, blank)]
            outcome = "It finds nothing." if icon.id in blank else "It goes on with the others."
            return " ".join([*dict.fromkeys(lost), outcome]) if lost else ""
        if icon.id in blank:
            why = "They were removed, or their photos were deleted or are no longer shared."
            mend = _TEACH_AGAIN if mine else f"Only {icon.owner.username} can teach it again."
            return f"It has no boxes left, so it finds nothing. {why} {mend}"
        return " ".join(put_away.get(icon.id, []))

    return {icon.id: notice(icon) for icon in icons}


def _is_lost(part: Icon | None, blank: set[UUID]) -> bool:
    return part is None or part.deleted_at is not None or part.id in blank


def _lost(part: Icon | None, mine: bool) -> str:
    subject = f"Its part “{part.name}”" if part and mine else "One of its parts"
    return f"{subject} {'has no boxes left' if part and not part.deleted_at else 'was deleted'}."


def _boxes_off_show(user: User, icons: list[Icon]) -> dict[UUID, list[str]]:
    seen = Exists(visible_photos(user).filter(id=OuterRef("photo")))
    boxes = Example.objects.filter(icon__in=icons).annotate(seen=seen)
    boxes = boxes.exclude(seen=True, photo__hidden=False, photo__trashed_at=None)
    counts = Counter(
        (icon, _whereabouts(is_seen, bool(trashed)))
        for icon, is_seen, trashed in boxes.values_list("icon", "seen", "photo__trashed_at")
    )
    said: dict[UUID, list[str]] = {}
    for (icon, where), count in sorted(counts.items()):
        said.setdefault(icon, []).append(f"It has {count} box{'es' * (count > 1)} on {where}.")
    return said


def _whereabouts(is_seen: bool, is_trashed: bool) -> str:
    if not is_seen:
        return "photos that are no longer shared with you"
    if is_trashed:
        return "photos in the trash, which teach it until they are deleted for good"
    return "hidden photos, which still teach it"
