import uuid

from django.db import models
from django.utils import timezone

from accounts.models import User
from albums.models import Album, Membership, Photo
from albums.models.album import Role


class Invitation(models.Model):
    """Lets one person in. It goes when it is used, or when its sender leaves."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    sender = models.ForeignKey(Membership, models.CASCADE, related_name="invitations")
    digest = models.CharField(max_length=64, unique=True)
    note = models.CharField(max_length=100, default="")
    expires_at = models.DateTimeField()


class Removal(models.Model):
    """A photo that was taken out of an album, so that no search puts it back."""

    album = models.ForeignKey(Album, models.CASCADE, related_name="removals", db_index=False)
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["album", "photo"], name="removed_once")]


class Act(models.Model):
    """What one request changed in an album, for as long as it can be undone."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    album = models.ForeignKey(Album, models.CASCADE, related_name="acts")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    # What the user must still be in the album.
    role = models.CharField(max_length=12, choices=Role)
    at = models.DateTimeField(default=timezone.now)
    # For each part of the album, and each row in it: the values before and after.
    changes = models.JSONField()
    move = models.JSONField(null=True)
    # Guests' photos that go back to being unapproved if no album shares them after the undo.
    from_guests = models.JSONField(default=list)


class Comment(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.CASCADE, related_name="comments")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)


class Like(models.Model):
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="likes", db_index=False)
    author = models.ForeignKey(User, models.CASCADE, related_name="likes")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["photo", "author"], name="liked_once")]


class GuestUpload(models.Model):
    """A guest sent this photo to this album, whether or not the owner had it before."""

    album = models.ForeignKey(Album, models.CASCADE, related_name="+", db_index=False)
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    announced = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["album", "photo"], name="sent_once")]
