"""The rows that decide who may see a photo. Their migrations are those of `albums.sharing`."""

import uuid

from django.db import models
from django.utils import timezone

from accounts.models import User
from albums.models.album import Album, Role
from albums.models.photo import MediaFile, Photo


class Household(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)

    class Meta:
        app_label = "sharing"


class Membership(models.Model):
    """A user is in one household at most. Nothing is shared between users outside it."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="membership")
    household = models.ForeignKey(Household, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(auto_now_add=True)
    library_shared_at = models.DateTimeField(null=True)
    news_seen_at = models.DateTimeField(null=True)

    class Meta:
        app_label = "sharing"

    @property
    def shares_library(self) -> bool:
        return self.library_shared_at is not None


class AlbumMember(models.Model):
    album = models.ForeignKey(Album, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="album_roles")
    role = models.CharField(max_length=12, choices=Role)
    since = models.DateTimeField(auto_now_add=True)

    class Meta:
        app_label = "sharing"
        constraints = [models.UniqueConstraint(fields=["album", "user"], name="one_role")]


class Twin(models.Model):
    """Marks a photo whose content another user has had too. Only these need a search for copies."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="+")

    class Meta:
        app_label = "sharing"


class GuestFile(models.Model):
    """Marks a file that a guest brought into the library, be it approved or not."""

    file = models.OneToOneField(MediaFile, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    # The owner approved it for the library itself, whatever they answer in albums.
    kept = models.BooleanField(default=False)

    class Meta:
        app_label = "sharing"


class Unapproved(models.Model):
    """Marks a guest's photo until it is approved. Sharing a whole library does not share it."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="+")

    class Meta:
        app_label = "sharing"
