"""Keywords, people and favourites, and the searchable text that follows from them."""

from collections.abc import Iterable

from accounts.text import fold
from albums.media.types import Face
from albums.models import Keyword, Person, PersonTag, Photo


def add_keywords(photo: Photo, names: Iterable[str]) -> None:
    new = {fold(name): name for name in names if fold(name)}
    if new:
        known = {fold(keyword.name) for keyword in photo.keywords.all()}
        Keyword.objects.bulk_create(
            Keyword(photo=photo, name=name) for key, name in new.items() if key not in known
        )


def tag_people(photo: Photo, faces: Iterable[Face]) -> None:
    for face in faces:
        person, _ = Person.objects.get_or_create(
            owner_id=photo.owner_id, folded_name=fold(face.name), defaults={"name": face.name}
        )
        PersonTag.objects.get_or_create(photo=photo, person=person, defaults={"box": face.box})


def refresh_search_text(photo: Photo) -> None:
    """Call after any change to what a photo can be found by."""
    parts = [
        photo.filename,
        photo.caption,
        *photo.keywords.values_list("name", flat=True),
        *photo.person_tags.values_list("person__name", flat=True),
        photo.city,
        photo.region,
        photo.country,
    ]
    photo.search_text = "\n".join(fold(part) for part in parts if part)
    photo.save(update_fields=["search_text"])
