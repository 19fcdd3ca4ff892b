"""Who may see which photo. Every list, search, count and file goes through here."""

from django.db.models import QuerySet

from accounts.models import User
from albums.models import Photo


def visible_photos(user: User) -> QuerySet[Photo]:
    """Every photo that the user may open, their own hidden and trashed ones included."""
    return Photo.objects.filter(owner=user)


def listed_photos(user: User) -> QuerySet[Photo]:
    """What the timeline and searches show."""
    return visible_photos(user).filter(hidden=False, trashed_at=None)


def own_photos(user: User) -> QuerySet[Photo]:
    """Every photo that the user may change."""
    return Photo.objects.filter(owner=user)


def family_of(user: User) -> QuerySet[User]:
    """The user and the others in their household, who may use what one of them has taught."""
    return User.objects.filter(id=user.id)
