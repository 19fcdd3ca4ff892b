"""Editing photos. An edit changes the database, never an original."""

from collections.abc import Callable, Collection, Mapping
from copy import copy
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.dispatch import receiver
from django.http import Http404
from django.utils import timezone

from accounts.models import User
from albums import renditions, storage
from albums.annotations import person_named, refresh_search_texts
from albums.browsing.changes import TIMES, Details, changed, details_of, turn_box
from albums.browsing.models import Edit
from albums.browsing.places import names_at
from albums.media.types import Media
from albums.models import Favourite, Keyword, PersonTag, Photo
from albums.signals import details_changed, hourly
from albums.visibility import own_photos, visible_photos

UNDO_FOR = timedelta(days=7)
MOST_ROTATED = 100


def require_all(photos: QuerySet[Photo], ids: Collection[UUID]) -> QuerySet[Photo]:
    """The photos with these ids, of which none may be missing."""
    chosen = photos.filter(id__in=ids)
    if chosen.count() != len(set(ids)):
        raise Http404
    return chosen


def set_favourite(user: User, ids: Collection[UUID], favourite: bool) -> None:
    require_all(visible_photos(user), ids)
    if favourite:
        marks = [Favourite(photo_id=photo_id, user=user) for photo_id in set(ids)]
        Favourite.objects.bulk_create(marks, ignore_conflicts=True)
    else:
        user.favourites.filter(photo_id__in=ids).delete()


def edit_photos(user: User, ids: Collection[UUID], change: Mapping[str, Any]) -> Edit:
    """Change all of the photos, or none."""
    photos = require_all(own_photos(user), ids)
    turning = bool(change.keys() & {"rotate", "rotation"})
    if turning and len(ids) > MOST_ROTATED:
        raise ValidationError(f"Rotate at most {MOST_ROTATED} photos in one request.")
    return apply_details(user, photos, lambda photo: changed(photo, change), turning)


def apply_details(
    user: User, photos: QuerySet[Photo], details: Callable[[Photo], Details], turning: bool = False
) -> Edit:
    tags = Prefetch("person_tags", PersonTag.objects.select_related("person").order_by("id"))
    photos = photos.prefetch_related("keywords", tags).order_by("id")
    # Decoding is slow, so it is done before the database is locked.
    decoded = {
        (photo.id, rotation): _decode_turned(photo, rotation)
        for photo in (photos if turning else [])
        if (rotation := details(photo).get("rotation", photo.rotation)) != photo.rotation
    }
    with transaction.atomic():
        new = {photo: details(photo) for photo in photos.select_for_update()}
        before = {}
        for photo, values in new.items():
            old = details_of(photo)
            before[str(photo.id)] = {name: old[name] for name in values}
        _write_lists(user, new)
        for photo, values in new.items():
            _write_fields(photo, values)
            if (rotation := values.get("rotation", photo.rotation)) != photo.rotation:
                media = decoded.get((photo.id, rotation)) or _decode_turned(photo, rotation)
                _turn(photo, rotation, media)
        refresh_search_texts(Photo.objects.filter(id__in=list(before)))
        return Edit.objects.create(user=user, before=before)


def _write_lists(user: User, new: dict[Photo, Details]) -> None:
    keywords = {photo: values["keywords"] for photo, values in new.items() if "keywords" in values}
    Keyword.objects.filter(photo__in=keywords).delete()
    Keyword.objects.bulk_create(
        Keyword(photo=photo, name=name) for photo, names in keywords.items() for name in names
    )
    people = {photo: values["people"] for photo, values in new.items() if "people" in values}
    person = cache(partial(person_named, user.id))
    PersonTag.objects.filter(photo__in=people).delete()
    PersonTag.objects.bulk_create(
        PersonTag(photo=photo, person=person(name), box=turn_box(box, photo.rotation))
        for photo, faces in people.items()
        for name, box in faces
    )


def _write_fields(photo: Photo, values: Details) -> None:
    fields = {k: v for k, v in values.items() if k not in ("keywords", "people", "rotation")}
    if not fields:
        return
    fields |= {name: datetime.fromisoformat(fields[name]) for name in TIMES if fields.get(name)}
    if "lat" in fields:
        fields |= names_at(fields["lat"], fields["lon"])
    fields = {name: value for name, value in fields.items() if value != getattr(photo, name)}
    for name, value in fields.items():
        setattr(photo, name, value)
    photo.save(update_fields=list(fields))
    details_changed.send(Photo, photo=photo, place_is_named=True)


def _decode_turned(photo: Photo, rotation: int) -> Media:
    turned = copy(photo)
    turned.rotation = rotation
    return renditions.decode(turned)


def _turn(photo: Photo, rotation: int, media: Media) -> None:
    for tag in PersonTag.objects.filter(photo=photo, box__isnull=False):
        tag.box = turn_box(tag.box, rotation - photo.rotation)
        tag.save(update_fields=["box"])
    stale = f"*-{photo.revision}.*"
    transaction.on_commit(lambda: storage.remove_derived(photo.id, stale))
    photo.rotation, photo.revision = rotation, photo.revision + 1
    photo.width, photo.height = media.width, media.height
    photo.save(update_fields=["rotation", "revision", "width", "height"])
    renditions.announce_pixels(photo, media)


@receiver(hourly)
def forget_old_edits(**_: Any) -> None:
    Edit.objects.filter(made_at__lt=timezone.now() - UNDO_FOR).delete()
