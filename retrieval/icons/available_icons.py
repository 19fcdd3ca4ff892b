"""The icons that a user may use, and what they are shown of them."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import Count, F, Min, Q, Window
from django.db.models.functions import RowNumber
from django.http import Http404
from rest_framework.exceptions import PermissionDenied

from accounts.models import User
from albums.visibility import ON_SHOW, family_of, visible_photos
from indexing.stored_rows import current_version, newest_row
from indexing.vocabulary import LABELS
from retrieval.icons.condition import notices, taught_parts
from retrieval.icons.crops import crop
from retrieval.icons.jobs import REVISE_ICON
from retrieval.icons.models import Detector, Example, Icon

NO_SUCH_ICON = "There is no such icon. It may have been deleted, or be shared no longer."
LEARNING_FAILED = "Learning this icon failed. Its owner can try again under Background work."


class AvailableIcons:
    """The user's own icons and those that their family shares. Lives for one request."""

    def __init__(self, user: User) -> None:
        self.user = user
        usable = Q(owner=user) | Q(shared=True, owner__in=family_of(user))
        icons = Icon.objects.filter(usable, deleted_at=None).order_by("created_at")
        self._icons = {icon.id: icon for icon in icons if not icon.corrects}
        self.corrections = [icon for icon in icons if icon.corrects in LABELS]

    def __iter__(self) -> Iterator[Icon]:
        return iter(self._icons.values())

    def find(self, icon_id: UUID | None) -> Icon | None:
        return self._icons.get(icon_id) if icon_id else None

    def own(self, icon_id: UUID) -> Icon:
        if (icon := self.find(icon_id)) is None:
            raise Http404
        if icon.owner_id != self.user.id:
            raise PermissionDenied(f"Only {icon.owner.username} can change this icon.")
        return icon


def describe(user: User, icons: list[Icon]) -> list[dict[str, Any]]:
    on_show = visible_photos(user).filter(ON_SHOW)
    seen = Example.objects.filter(icon__in=icons, shows=True, photo__in=on_show)
    counts = dict(seen.values_list("icon").annotate(Count("id")))
    rank = Window(RowNumber(), partition_by="icon", order_by=["-score", "created_at"])
    best = seen.annotate(rank=rank).filter(rank=1).select_related("photo")
    pictures = {example.icon_id: crop(example.box, example.photo) for example in best}
    owners = dict(family_of(user).values_list("id", "username"))
    progress, amiss = _progress(icons), notices(user, icons)
    failed = set(REVISE_ICON.jobs().failed().values_list("subject_id", flat=True))
    parts = taught_parts(icon for icon in icons if icon.owner_id == user.id)
    deleted = {key: {"id": key, "name": p.name} for key, p in parts.items() if p.deleted_at}
    return [
        {key: getattr(icon, key) for key in ("id", "name", "parent", "parts", "shared")}
        | {
            "owner": owners.get(icon.owner_id, ""),
            "mine": icon.owner_id == user.id,
            "boxes": counts.get(icon.id, 0),
            "picture": pictures.get(icon.id),
            "progress": progress.get(icon.id, 0),
            "failed": icon.id in failed,
            "notice": LEARNING_FAILED if icon.id in failed else amiss[icon.id],
            "deleted_parts": [deleted[part] for part in icon.parts if part in deleted],
        }
        for icon in icons
    ]


def _progress(icons: list[Icon]) -> dict[UUID, float]:
    version = current_version()
    first = version.rows.aggregate(first=Min("id", default=0))["first"]
    span = max(newest_row() - first, 0) + 1
    latest = Detector.objects.filter(icon__in=icons, version=version, revision=F("icon__revision"))
    return {
        icon: 1 if ready else round(min(max(reached - first, 0) / span, 0.99), 2)
        for icon, ready, reached in latest.values_list("icon", "ready", "reached")
    }
