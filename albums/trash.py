"""The trash, from which a photo can be restored."""

from collections.abc import Iterable
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from albums.visibility import own_photos


def trash_photos(user: User, ids: Iterable[UUID]) -> None:
    own_photos(user).filter(id__in=ids, trashed_at=None).update(trashed_at=timezone.now())


def restore_photos(user: User, ids: Iterable[UUID]) -> None:
    own_photos(user).filter(id__in=ids).update(trashed_at=None)
