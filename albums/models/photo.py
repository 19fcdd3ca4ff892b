import uuid

from django.db import models

from accounts.models import User
from albums.media.types import Capture
from albums.models.fields import WallClockField


class Photo(models.Model):
    """One picture or video of one owner, with what is known about it."""

    class Kind(models.TextChoices):
        PHOTO = "photo"
        VIDEO = "video"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.PROTECT, related_name="photos", db_index=False)
    sha256 = models.CharField(max_length=64)
    filename = models.CharField(max_length=255)
    kind = models.CharField(max_length=8, choices=Kind)
    added_at = models.DateTimeField(auto_now_add=True)

    # As displayed: after the file's own orientation and the user's clockwise `rotation`.
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    rotation = models.PositiveSmallIntegerField(default=0)
    # Counts changes to the displayed pixels, which outdate caches and the index.
    revision = models.PositiveIntegerField(default=0)
    color = models.CharField(max_length=7)
    duration = models.FloatField(null=True)
    has_motion = models.BooleanField(default=False)

    taken_local = WallClockField(null=True)
    offset_minutes = models.SmallIntegerField(null=True)
    date_source = models.CharField(max_length=16, default="")
    # The capture time or, for a photo with no date, the time of its arrival.
    timeline_at = WallClockField()

    lat = models.FloatField(null=True)
    lon = models.FloatField(null=True)
    city = models.TextField(default="")
    region = models.TextField(default="")
    country = models.TextField(default="")

    make = models.TextField(default="")
    model = models.TextField(default="")
    caption = models.TextField(default="")
    rating = models.PositiveSmallIntegerField(null=True)
    # File name, caption, keywords, people and place, folded for search by words.
    search_text = models.TextField(default="")

    hidden = models.BooleanField(default=False)
    trashed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sha256", "owner"], name="one_photo_per_content")
        ]
        indexes = [models.Index(fields=["-timeline_at", "-id"], name="timeline")]

    def set_capture(self, capture: Capture) -> None:
        self.taken_local = self.timeline_at = capture.local.replace(microsecond=0)
        self.offset_minutes, self.date_source = capture.offset_minutes, capture.source

    @property
    def original(self) -> "MediaFile":
        return self.files.get(role=MediaFile.Role.ORIGINAL)


class MediaFile(models.Model):
    """Bytes that belong to a photo: kept by us under their hash, or left in the user's folder."""

    class Role(models.TextChoices):
        ORIGINAL = "original"
        MOTION = "motion"
        SIDECAR = "sidecar"

    photo = models.ForeignKey(Photo, models.CASCADE, related_name="files")
    role = models.CharField(max_length=8, choices=Role)
    sha256 = models.CharField(max_length=64, db_index=True)
    size = models.PositiveBigIntegerField()
    mime = models.CharField(max_length=64)
    name = models.CharField(max_length=255)
    # Empty when we keep the file.
    source_path = models.TextField(default="")
