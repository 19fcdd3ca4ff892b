"""Discovery (thesis chapter 4) on a user's events and albums, and naming what it finds."""

import heapq
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from rest_framework.exceptions import ValidationError

from accounts.models import User
from albums.models import Photo
from albums.visibility import ON_SHOW, listed_photos, visible_albums, visible_photos
from indexing.stored_rows import current_version
from retrieval.discovery.jobs import DISCOVER, request_unfinished_discoveries
from retrieval.events.tree import EventTree
from retrieval.icons.crops import crop, displayed_box
from retrieval.icons.icon_examples import create_icon
from retrieval.icons.models import DiscoveryRun, Icon, Pattern
from retrieval.icons.stored_features import sample_of
from retrieval.search.running import Search

MAX_GROUPS = 30
FEWEST_PHOTOS = 3
_PHOTOS_IN_ALL = 600


def start_discovery(user: User, events: Sequence[UUID] = (), albums: Sequence[UUID] = ()) -> None:
    """Replaces the user's last discovery. Icons that were named from it stay."""
    tree = EventTree(user)
    chosen = [(tree.get(i).name, {"event": i}) for i in dict.fromkeys(events)]
    for album_id in dict.fromkeys(albums):
        album = get_object_or_404(visible_albums(user), id=album_id)
        chosen.append((album.name, {"album": album_id}))
    if not 0 < len(chosen) <= MAX_GROUPS:
        raise ValidationError(f"Choose from 1 to {MAX_GROUPS} events or albums.")
    groups, quota, inside = [], _PHOTOS_IN_ALL // (len(chosen) + 1), set()
    for name, query in chosen:
        photos = Search(user, query).matching_ids()
        if len(photos) < FEWEST_PHOTOS:
            raise ValidationError(f"“{name}” has fewer than {FEWEST_PHOTOS} photos to compare.")
        inside.update(photos)
        groups.append({"name": name, "photos": list(map(str, heapq.nsmallest(quota, photos)))})
    rest = [str(i) for i in sample_of(listed_photos(user), 5000) if i not in inside][:quota]
    if len(groups) == 1 and not rest:
        raise ValidationError("That holds all your photos, so there is nothing to compare it with.")
    with transaction.atomic():
        User.objects.select_for_update().get(id=user.id)
        DiscoveryRun.objects.filter(owner=user).delete()
        DiscoveryRun.objects.create(owner=user, groups=[*groups, {"name": None, "photos": rest}])
        transaction.on_commit(request_unfinished_discoveries, robust=True)


def describe_discovery(user: User) -> dict[str, Any]:
    if (run := DiscoveryRun.objects.filter(owner=user).first()) is None:
        return {"state": "none", "patterns": []}
    if run.version_id != current_version().id:
        if error := DISCOVER.error_of(run.id):
            return {"state": "failed", "patterns": [], "error": error}
        return {"state": "working", "patterns": []}
    patterns = list(run.patterns.filter(of_group=False).select_related("icon").order_by("position"))
    photos = _photos_on_show(user, patterns)
    described = [
        {
            "id": pattern.id,
            "group": run.groups[pattern.group]["name"],
            "icon": pattern.icon_id if pattern.icon and not pattern.icon.deleted_at else None,
            "patches": [crop(box, photos[i]) for i, box in pattern.patches if i in photos],
        }
        for pattern in patterns
    ]
    return {"state": "done", "patterns": [pattern for pattern in described if pattern["patches"]]}


def name_pattern(user: User, pattern_id: UUID, name: str) -> Icon:
    """Its patches become the icon's boxes, so that the icon outlives the discovery."""
    pattern = get_object_or_404(Pattern, id=pattern_id, run__owner=user, of_group=False)
    photos = _photos_on_show(user, [pattern])
    examples = [
        {"photo": i, "box": displayed_box(box, photos[i].rotation), "shows": True}
        for i, box in pattern.patches
        if i in photos
    ]
    icon = create_icon(user, examples, name=name)
    Pattern.objects.filter(id=pattern.id).update(icon=icon)
    return icon


def _photos_on_show(user: User, patterns: list[Pattern]) -> dict[str, Photo]:
    ids = {photo for pattern in patterns for photo, _ in pattern.patches}
    return {str(photo.id): photo for photo in visible_photos(user).filter(ON_SHOW, id__in=ids)}
