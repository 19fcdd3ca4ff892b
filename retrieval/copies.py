"""A file that relatives both hold shows once, and is found by what is said of any of its copies."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import User
from albums.models import Photo
from albums.sharing.albums import batches
from albums.sharing.models import Twin
from albums.visibility import circle_of
from retrieval.mentions import mentioning
from retrieval.paging import ROW
from retrieval.verdict import PhotoRow


def twins_on_show(user: User) -> QuerySet[Photo]:
    """What is said of a copy that the user may not see must not find the others."""
    circle = circle_of(user)
    twins = Photo.objects.filter(circle.listed(), id__in=Twin.objects.values("photo"))
    return twins if circle.relatives else twins.none()


def copies_of(twins: QuerySet[Photo], photo_ids: Iterable[UUID]) -> dict[UUID, list[PhotoRow]]:
    """For those of the photos that are among `twins`, all their copies, themselves included."""
    copies: dict[UUID, list[PhotoRow]] = {}
    for ids in batches(photo_ids):
        alike = twins.filter(sha256__in=twins.filter(id__in=ids).values("sha256"))
        by_content: dict[str, list[PhotoRow]] = defaultdict(list)
        for sha256, photo_id, row in alike.values_list("sha256", "id", ROW):
            by_content[sha256].append((photo_id, row))
            copies[photo_id] = by_content[sha256]
    return copies


def mentioning_any_copy(
    user: User, photos: QuerySet[Photo], text: str
) -> tuple[list[PhotoRow], list[PhotoRow]]:
    """As `mentioning`, and with photos beyond `photos`, which paging then leaves out."""
    twins = twins_on_show(user)

    def together(direct: list[PhotoRow], of_twins: list[PhotoRow]) -> list[PhotoRow]:
        copies = copies_of(twins, (photo_id for photo_id, _ in of_twins))
        return list(dict.fromkeys(chain(direct, *copies.values())))

    exact, partial = map(together, mentioning(photos, text), mentioning(twins, text))
    return exact, partial
