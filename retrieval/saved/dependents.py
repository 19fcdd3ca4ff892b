"""What a deletion would take from the user's own saved searches, icons and events."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import User
from albums.models import Photo
from albums.photos.trash import trash_of
from albums.visibility import own_photos
from retrieval.icons.models import Example
from retrieval.models import EventLabel
from retrieval.saved.models import SavedSearch
from retrieval.saved.remains import remains_of
from retrieval.search.references import Reference


def dependents(
    user: User, photos: Collection[UUID] = (), trash: bool = False, **things: UUID
) -> dict[str, list[dict[str, Any]]]:
    """`things` holds an `icon`, an `event` or an `album`."""
    going = trash_of(user) if trash else own_photos(user).filter(id__in=photos)
    doomed = {(kind, str(thing)) for kind, thing in things.items()}
    doomed |= {("photo", str(photo)) for photo in going.values_list("id", flat=True)}

    def is_lost(reference: Reference) -> bool:
        return (reference.kind, reference.id) in doomed and reference.key != "not_examples"

    searches = list(SavedSearch.objects.filter(album__owner=user).select_related("album"))
    albums = [
        search.album_id
        for search, remains in zip(searches, remains_of(user, searches), strict=True)
        if any(map(is_lost, remains.things))
    ]
    icons, events = user.icons.filter(deleted_at=None), user.events.filter(deleted_at=None)
    wholes = [icon.id for icon in icons if any(("icon", part) in doomed for part in icon.parts)]
    boxes = Example.objects.filter(icon__owner=user, shows=True)
    labels = EventLabel.objects.filter(user=user, belongs=True)
    affected: dict[str, QuerySet[Any]] = {
        "searches": user.albums.filter(id__in=albums),
        "icons": icons.filter(Q(id__in=wholes) | _left_untaught(boxes, "icon", going)),
        "events": events.filter(_left_untaught(labels, "event", going), built_in=""),
    }
    return {key: list(rows.order_by("name").values("id", "name")) for key, rows in affected.items()}


def _left_untaught(examples: QuerySet[Any], pupil: str, going: QuerySet[Photo]) -> Q:
    """Examples that are in the trash already will not be there for long."""
    staying = examples.filter(photo__trashed_at=None).exclude(photo__in=going)
    losing = examples.filter(photo__in=going)
    return Q(id__in=losing.values(pupil)) & ~Q(id__in=staying.values(pupil))
