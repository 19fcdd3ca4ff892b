"""Keywords, people and favourites, and the searchable text that follows from them."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from albums.media.types import Face
from albums.models import Keyword, Person, PersonTag, Photo
from common.text import fold


def add_keywords(photo: Photo, names: Iterable[str]) -> None:
    new = {fold(name): name for name in names if fold(name)}
    if new:
        known = {fold(keyword.name) for keyword in photo.keywords.all()}
        Keyword.objects.bulk_create(
            Keyword(photo=photo, name=name) for key, name in new.items() if key not in known
        )


def person_named(owner_id: UUID, name: str) -> Person:
    return Person.objects.get_or_create(
        owner_id=owner_id, folded_name=fold(name), defaults={"name": name}
    )[0]


def tag_people(photo: Photo, faces: Iterable[Face]) -> None:
    for face in faces:
        person = person_named(photo.owner_id, face.name)
        PersonTag.objects.get_or_create(photo=photo, person=person, defaults={"box": face.box})


def refresh_search_text(photo: Photo) -> None:
    """Call after any change to what a photo can be found by."""
    keywords = photo.keywords.values_list("name", flat=True)
    people = photo.person_tags.values_list("person__name", flat=True)
    photo.search_text = search_text(photo, [*keywords, *people])
    photo.save(update_fields=["search_text"])


def refresh_search_texts(photos: QuerySet[Photo]) -> None:
    names = defaultdict(list)
    for photo_id, name in (
        *Keyword.objects.filter(photo__in=photos).values_list("photo_id", "name"),
        *PersonTag.objects.filter(photo__in=photos).values_list("photo_id", "person__name"),
    ):
        names[photo_id].append(name)
    stale = []
    for photo in photos:
        if (text := search_text(photo, names[photo.id])) != photo.search_text:
            photo.search_text = text
            stale.append(photo)
    Photo.objects.bulk_update(stale, ["search_text"], batch_size=200)


def search_text(photo: Photo, names: list[str]) -> str:
    parts = [photo.filename, photo.caption, *names, photo.city, photo.region, photo.country]
    return "\n".join(fold(part) for part in parts if part)
