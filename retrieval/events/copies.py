"""A file that relatives both hold shows once, and a label on any of its copies holds for it."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from albums.visibility import Circle
from common.batches import batches
from retrieval.memory.matrices import ROW
from retrieval.memory.verdict import PhotoRow


def copies_on_show(circle: Circle, contents: Iterable[str]) -> dict[UUID, list[PhotoRow]]:
    """For each photo on show with one of these hashes, all its copies, itself included.

    What is said of a copy that the user may not see must not find the others.
    """
    by_content: dict[str, list[PhotoRow]] = defaultdict(list)
    for hashes in batches(contents if circle.relatives else []):
        alike = circle.every_copy().filter(sha256__in=hashes)
        for sha256, photo_id, row in alike.values_list("sha256", "id", ROW):
            by_content[sha256].append((photo_id, row))
    return {photo_id: copies for copies in by_content.values() for photo_id, _ in copies}
