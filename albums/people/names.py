"""The people in a user's photos, and in those that relatives share with them.

A `Person` belongs to the owner of the photos it is tagged on. To a viewer, all who have one name
are one person, known by the viewer's own id for them where there is one.
"""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from albums.editing.edits import merge_tags
from albums.editing.models import Edit, Merger
from albums.models import Person, PersonTag, Photo, Twin
from albums.people.filters import may_know
from albums.photos.annotations import refresh_search_texts
from albums.visibility import ON_SHOW, circle_of, own_photos
from common.text import fold

_NAME = "person__folded_name"


def list_people(user: User, only_name: str | None = None) -> list[dict[str, Any]]:
    """Those with the most photos first. `only_name` is a folded name."""
    tags = _tags_on_show(user)
    if only_name is not None:
        tags = tags.filter(person__folded_name=only_name)
    own, boxed = Q(person__owner=user), Q(box__isnull=False)
    cover = Coalesce(*(Max("id", filter=best) for best in (own & boxed, own, boxed, None)))
    # Every copy is read, since a relative may have tagged theirs of a photo that both hold.
    on_twins = tags.filter(photo__in=Twin.objects.values("photo")).values_list(_NAME)
    repeats = dict(on_twins.annotate(repeats=Count("*") - Count("photo__sha256", distinct=True)))
    counted = tags.values_list(_NAME).annotate(cover=cover, count=Count("*"))
    counts = {cover: count - repeats.get(name, 0) for name, cover, count in counted}
    covers = PersonTag.objects.filter(id__in=counts).select_related("photo", "person")
    people = [_entry(user, tag.person, counts[tag.id], tag) for tag in covers]
    return sorted(people, key=lambda entry: (-entry["count"], fold(entry["name"])))


def _tags_on_show(user: User) -> QuerySet[PersonTag]:
    circle = circle_of(user)
    # Few of one's own photos are off show, and finding those beats looking up each tag's photo.
    shown = Q(person__owner=user) & ~Q(photo__in=own_photos(user).exclude(ON_SHOW))
    if circle.relatives:
        listed = Exists(Photo.objects.filter(circle.listed(), id=OuterRef("photo")))
        shown |= Q(person__owner__in=circle.relatives) & Q(listed)
    return PersonTag.objects.filter(shown)


def visible_person(user: User, person_id: UUID) -> Person:
    if not may_know(user, person_id):
        raise Http404
    return get_object_or_404(Person, id=person_id)


def describe_person(user: User, person_id: UUID) -> dict[str, Any]:
    person = visible_person(user, person_id)
    return next(iter(list_people(user, person.folded_name)), _entry(user, person, 0, None))


@transaction.atomic
def rename_person(user: User, person_id: UUID, name: str) -> None:
    person = get_object_or_404(user.people, id=person_id)
    namesake = user.people.filter(folded_name=fold(name)).exclude(id=person.id)
    if namesake.filter(tags__isnull=False).exists():
        raise ValidationError(f"Someone is called {name} already. Merge the two instead.")
    for gone in namesake:
        Merger.objects.get_or_create(gone=gone.id, defaults={"kept": person.id})
    namesake.delete()
    person.name, person.folded_name = name, fold(name)
    person.save()
    refresh_search_texts(_photos_of(person))


def merge_people(user: User, person_id: UUID, into_id: UUID) -> Edit:
    """Tag the user's photos of one person as another's instead."""
    person, into = get_object_or_404(user.people, id=person_id), visible_person(user, into_id)
    return merge_tags(user, person, into)


def _photos_of(person: Person) -> QuerySet[Photo]:
    return Photo.objects.filter(person_tags__person=person)


def _entry(user: User, person: Person, count: int, cover: PersonTag | None) -> dict[str, Any]:
    return {
        "id": person.id,
        "name": person.name,
        "mine": person.owner_id == user.id,
        "count": count,
        "cover": cover and cover.photo,
        "box": cover and cover.box,
    }
