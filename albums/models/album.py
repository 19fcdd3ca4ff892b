import uuid

from django.db import models

from accounts.models import User
from albums.models.photo import Photo


class Role(models.TextChoices):
    """From least to most: each may do all that those before it may."""

    VIEWER = "viewer"
    CONTRIBUTOR = "contributor"
    EDITOR = "editor"
    OWNER = "owner"


class Album(models.Model):
    class Order(models.TextChoices):
        OLDEST = "oldest"
        NEWEST = "newest"
        CUSTOM = "custom"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.PROTECT, related_name="albums")
    name = models.CharField(max_length=200)
    description = models.TextField(default="")
    cover = models.ForeignKey(Photo, models.SET_NULL, null=True, related_name="+")
    order = models.CharField(max_length=8, choices=Order, default=Order.OLDEST)
    # Filled by a saved search, beside what people add.
    automatic = models.BooleanField(default=False)
    # What everyone in the owner's household may do, and since when. Empty for nothing.
    household_role = models.CharField(max_length=12, choices=Role, default="")
    household_since = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # For one that came from an export, the id that it had in the library where it was made.
    origin = models.UUIDField(null=True, db_index=True)


class AlbumPhoto(models.Model):
    album = models.ForeignKey(Album, models.CASCADE, related_name="entries", db_index=False)
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="album_entries")
    position = models.IntegerField(default=0)
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    added_at = models.DateTimeField(auto_now_add=True)
    # When the photo's owner put it here or approved it. Without that the entry shares nothing.
    granted_at = models.DateTimeField(null=True)
    # The photo's owner said no, and is not asked again.
    declined = models.BooleanField(default=False)
    # Found by the album's saved search, and gone when it no longer matches.
    automatic = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["album", "photo"], name="once_per_album")]
