"""Albums as they travel in an export. A key, and not its name, says which album is meant."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from rest_framework import serializers

from accounts.models import User
from albums.albums.contents import add_to_album, create_album
from albums.models import Album, Photo
from albums.visibility import visible_albums


class AlbumSerializer(serializers.Serializer):
    """Version 0.2 wrote neither a key nor a time."""

    key = serializers.UUIDField(default=None)
    name = serializers.CharField()
    description = serializers.CharField(allow_blank=True, trim_whitespace=False)
    order = serializers.ChoiceField(Album.Order.values)
    created_at = serializers.DateTimeField(default=None)


class EntrySerializer(AlbumSerializer):
    position = serializers.IntegerField(min_value=0, max_value=10**9)
    cover = serializers.BooleanField()


def describe_album(album: Album) -> dict[str, Any]:
    return {
        "key": str(album.origin or album.id),
        "name": album.name,
        "description": album.description,
        "order": album.order,
        "created_at": album.created_at.isoformat(),
    }


def entries_of(photo: Photo) -> list[dict[str, Any]]:
    entries = photo.album_entries.filter(album__in=visible_albums(photo.owner))
    return [
        describe_album(entry.album)
        | {"position": entry.position, "cover": entry.album.cover_id == photo.id}
        for entry in entries.select_related("album").order_by("id")
    ]


@transaction.atomic
def restore_album(owner: User, described: dict[str, Any]) -> Album:
    """The owner's album that is meant, left as it is, or else a new one."""
    User.objects.select_for_update(no_key=True).get(id=owner.id)
    if album := owner.albums.filter(_meant_by(described)).order_by("created_at").first():
        return album
    fields = {name: described[name] for name in ("name", "description", "order")}
    album = create_album(owner, origin=described["key"], **fields)
    if described["created_at"]:
        Album.objects.filter(id=album.id).update(created_at=described["created_at"])
    return album


def restore_entry(photo: Photo, entry: dict[str, Any]) -> None:
    # The album that holds it already may be a relative's.
    if visible_albums(photo.owner).filter(_meant_by(entry), entries__photo=photo).exists():
        return
    album = restore_album(photo.owner, entry)
    # A saved search finds its photos by itself.
    if album.automatic:
        return
    add_to_album(photo.owner, album, [photo.id])
    album.entries.filter(photo=photo).update(position=entry["position"])
    if entry["cover"]:
        Album.objects.filter(id=album.id, cover=None).update(cover=photo)


def _meant_by(described: dict[str, Any]) -> Q:
    if key := described["key"]:
        return Q(id=key) | Q(origin=key)
    return Q(name=described["name"], description=described["description"])
