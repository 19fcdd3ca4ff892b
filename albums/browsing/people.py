"""The people in a user's photos, and in those that relatives share with them.

A `Person` belongs to the owner of the photos it is tagged on. To a viewer, all who have one name
are one person, known by the viewer's own id for them where there is one.
"""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from accounts.text import fold
from albums.annotations import refresh_search_texts
from albums.browsing.edits import edit_photos
from albums.browsing.models import Edit
from albums.models import Person, PersonTag, Photo
from albums.visibility import listed_photos, visible_photos


def list_people(user: User, only_name: str | None = None) -> list[dict[str, Any]]:
    """Those with the most photos first. `only_name` is a folded name."""
    tags = PersonTag.objects.filter(photo__in=listed_photos(user))
    if only_name is not None:
        tags = tags.filter(person__folded_name=only_name)
    counts = dict(tags.values_list("person").annotate(Count("id")))
    theirs = tags.filter(person=OuterRef("pk")).order_by("-id").values("id")
    people = Person.objects.filter(id__in=counts).annotate(
        face=Subquery(theirs.filter(box__isnull=False)[:1]), newest=Subquery(theirs[:1])
    )
    covers = PersonTag.objects.select_related("photo").in_bulk([p.face or p.newest for p in people])
    by_name: dict[str, dict[str, Any]] = {}
    for person in sorted(people, key=lambda person: (person.owner_id != user.id, person.id)):
        cover = covers[person.face or person.newest]
        new = {"id": person.id, "name": person.name, "mine": person.owner_id == user.id, "count": 0}
        new |= {"cover": cover.photo, "box": cover.box}
        by_name.setdefault(person.folded_name, new)["count"] += counts[person.id]
    return sorted(by_name.values(), key=lambda entry: (-entry["count"], fold(entry["name"])))


def visible_person(user: User, person_id: UUID) -> Person:
    person = get_object_or_404(Person, id=person_id)
    if (
        person.owner_id != user.id
        and not person.tags.filter(photo__in=visible_photos(user)).exists()
    ):
        raise Http404
    return person


def describe_person(user: User, person_id: UUID) -> dict[str, Any]:
    person = visible_person(user, person_id)
    unseen = {"id": person.id, "name": person.name, "mine": person.owner_id == user.id, "count": 0}
    return next(iter(list_people(user, person.folded_name)), unseen | {"cover": None, "box": None})


@transaction.atomic
def rename_person(user: User, person_id: UUID, name: str) -> None:
    person = get_object_or_404(user.people, id=person_id)
    namesake = user.people.filter(folded_name=fold(name)).exclude(id=person.id)
    if namesake.filter(tags__isnull=False).exists():
        raise ValidationError(f"Someone is called {name} already. Merge the two instead.")
    namesake.delete()
    person.name, person.folded_name = name, fold(name)
    person.save()
    refresh_search_texts(_photos_of(person))


def merge_people(user: User, person_id: UUID, into_id: UUID) -> Edit:
    """Tag the user's photos of one person as another's instead."""
    person, into = get_object_or_404(user.people, id=person_id), visible_person(user, into_id)
    ids = list(_photos_of(person).values_list("id", flat=True))
    return edit_photos(user, ids, {"replace_person": (person.name, into.name)})


def _photos_of(person: Person) -> QuerySet[Photo]:
    return Photo.objects.filter(person_tags__person=person)
