from typing import Any

from albums.models import Photo, Twin


def mark_twins(instance: Photo, update_fields: frozenset[str] | None, **_: Any) -> None:
    """Photos of one content are saved in turn, under its lock, so the later sees the earlier."""
    if update_fields is None or "sha256" in update_fields:
        holders = list(Photo.objects.filter(sha256=instance.sha256).values_list("id", flat=True))
        if len(holders) > 1:
            Twin.objects.bulk_create([Twin(photo_id=id) for id in holders], ignore_conflicts=True)
