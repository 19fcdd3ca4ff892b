"""Smaller pictures of a photo, made when first needed."""

from pathlib import Path

from albums import sandbox, storage
from albums.media.read import read_media, render_preview
from albums.media.types import Media, UnreadableMedia
from albums.models import MediaFile, Photo
from albums.signals import pixels_changed


def readable_path(file: MediaFile) -> Path:
    path = storage.path_of(file)
    if not path.is_file():
        raise UnreadableMedia("The original is offline or missing.")
    return path


def decode(photo: Photo) -> Media:
    return sandbox.run(read_media, readable_path(photo.original), photo.rotation)


def announce_pixels(photo: Photo, media: Media) -> None:
    """Store the thumbnail of a new or changed photo, and have it indexed."""
    storage.write_derived(photo.id, _name("thumbnail", photo), media.thumbnail)
    pixels_changed.send(Photo, photo=photo, image=media.image)


def thumbnail(photo: Photo) -> Path:
    name = _name("thumbnail", photo)
    if not storage.has_derived(photo.id, name):
        storage.write_derived(photo.id, name, decode(photo).thumbnail)
    return storage.derived_path(photo.id, name)


def preview(photo: Photo) -> Path:
    name = _name("preview", photo)
    if not storage.has_derived(photo.id, name):
        jpeg = sandbox.run(render_preview, readable_path(photo.original), photo.rotation)
        storage.write_derived(photo.id, name, jpeg)
    return storage.derived_path(photo.id, name)


def _name(rendition: str, photo: Photo) -> str:
    return f"{rendition}-{photo.revision}.jpg"
