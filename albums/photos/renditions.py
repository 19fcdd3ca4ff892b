"""Smaller pictures of a photo, and videos that browsers play, made when first needed."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import transaction
from django.http import Http404
from rest_framework.exceptions import APIException

from albums import sandbox, storage
from albums.jobs.job_queue import JobKind, NotYet
from albums.media.read import read_media, render_preview
from albums.media.types import Media, Offline, UnreadableMedia
from albums.models import Job, MediaFile, Photo, Reading
from albums.photos import in_place_files, transcoder
from albums.signals import pixels_changed

# A clip this short is converted while its request waits, and so is a file this small that only
# needs repacking.
SHORT_SECONDS = 4
SMALL_BYTES = 256 * 2**20
_MISSING = "The original is offline or missing."
_CHANGED = "The original is offline: its file has changed since it was imported."


class VideoNotReady(APIException):
    status_code = 202
    default_detail = "The video is being prepared for playing. This can take a few minutes."
    wait = 3


def is_offline(file: MediaFile) -> bool:
    """Also where other bytes have taken its place in the user's folder."""
    if file.source_path:
        return not in_place_files.holds_own_bytes(file)
    return not storage.path_of(file).is_file()


def readable_path(file: MediaFile) -> Path:
    """The one way to a photo's bytes."""
    if is_offline(file):
        raise Offline(_CHANGED if Path(file.source_path).is_file() else _MISSING)
    return storage.path_of(file)


@contextmanager
def reading(file: MediaFile) -> Iterator[Path]:
    """For making something that is kept. Raises afterwards too, if the file changed meanwhile."""
    path = readable_path(file)
    try:
        yield path
    finally:
        readable_path(file)


def decode(photo: Photo) -> Media:
    with reading(photo.original) as path:
        return sandbox.run(read_media, path, photo.rotation)


def announce_pixels(photo: Photo, media: Media) -> None:
    """Store the thumbnail of a new or changed photo, and have it indexed."""
    storage.write_derived(photo.id, _name("thumbnail", photo), media.thumbnail)
    pixels_changed.send(Photo, photo=photo, image=media.image)
    if media.kind == "video" and (photo.duration or 0) > SHORT_SECONDS and not media.playable:
        VIDEO_AHEAD.request([photo.id])


def thumbnail(photo: Photo) -> Path:
    name = _name("thumbnail", photo)
    if not storage.has_derived(photo.id, name):
        storage.write_derived(photo.id, name, decode(photo).thumbnail)
    return storage.derived_path(photo.id, name)


def preview(photo: Photo) -> Path:
    name = _name("preview", photo)
    if not storage.has_derived(photo.id, name):
        with reading(photo.original) as path:
            jpeg = sandbox.run(render_preview, path, photo.rotation)
        storage.write_derived(photo.id, name, jpeg)
    return storage.derived_path(photo.id, name)


def plays_as_uploaded(photo: Photo) -> bool:
    return not photo.rotation and _suits_browsers(photo)


def _suits_browsers(photo: Photo) -> bool:
    return photo.kind == "video" and Reading.objects.filter(photo=photo, playable=True).exists()


def playable_video(photo: Photo) -> Path:
    """An upright MP4 without metadata: the video, or the clip of a Live or motion photo.

    Raises `VideoNotReady`, which a view answers with 202, while the worker converts it.
    """
    if photo.kind != "video" and not photo.has_motion:
        raise Http404
    if not storage.has_derived(photo.id, _video_name(photo)):
        file = photo.files.filter(role=MediaFile.Role.MOTION).first() or photo.original
        readable_path(file)
        is_short = photo.kind != "video" or (photo.duration or math.inf) <= SHORT_SECONDS
        if not (is_short or (file.size <= SMALL_BYTES and _suits_browsers(photo))):
            _ask_for_video(photo)
            raise VideoNotReady
        embedded = photo.kind != "video" and file.role == MediaFile.Role.ORIGINAL
        with (
            storage.writing_derived(photo.id, _video_name(photo)) as target,
            reading(file) as source,
        ):
            sandbox.run(transcoder.convert, source, target, photo.rotation, embedded)
    return storage.derived_path(photo.id, _video_name(photo))


@transaction.atomic
def _ask_for_video(photo: Photo) -> None:
    job = VIDEO_NOW.jobs().filter(photo=photo).first()
    if job is None:
        VIDEO_NOW.request([photo.id])
    elif job.error:
        raise UnreadableMedia(f"The video cannot be played. {job.error}")


def _convert_video(photo: Photo, niceness: int = 0) -> None:
    name = _video_name(photo)
    with storage.lock(f"video-{photo.id.hex[:2]}"):
        if photo.kind == "video" and not storage.has_derived(photo.id, name):
            storage.remove_derived(photo.id, "video-*")
            with (
                storage.writing_derived(photo.id, name) as target,
                reading(photo.original) as source,
            ):
                transcoder.convert_long(
                    source, target, photo.rotation, photo.duration or 0, niceness
                )


def _convert_video_when_idle(photo: Photo) -> None:
    if Job.objects.waiting().filter(kind__in=["index", VIDEO_NOW.name]).exists():
        raise NotYet
    _convert_video(photo, niceness=5)


# One at a time of each, so that a video that someone waits for never queues behind an import's.
VIDEO_NOW = JobKind("video", _convert_video, window=1, queue="slow")
VIDEO_AHEAD = JobKind("video ahead", _convert_video_when_idle, window=1, queue="slow")


def _video_name(photo: Photo) -> str:
    return f"video-{photo.revision}.mp4"


def _name(rendition: str, photo: Photo) -> str:
    return f"{rendition}-{photo.revision}.jpg"
