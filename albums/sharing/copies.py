"""Pictures of which several relatives hold the same file."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from albums.models import Photo
from albums.visibility import circle_of, own_photos


def shown_by_relatives(user: User, photos: QuerySet[Photo]) -> dict[str, Any]:
    """How many of the pictures the user sees in a relative's copy too, and whose those are."""
    copies = circle_of(user).every_copy().filter(sha256__in=photos.values("sha256"))
    found = list(copies.exclude(owner=user).values_list("sha256", "owner__username"))
    return {"count": len(dict(found)), "owners": sorted({name for _, name in found})}


def where_own_copy_is(user: User, photo: Photo) -> str | None:
    """For a relative's photo that shows because the user's own copy is put away."""
    own = own_photos(user).filter(sha256=photo.sha256).exclude(id=photo.id).first()
    if own is None:
        return None
    return "trash" if own.trashed_at else "hidden" if own.hidden else None
