import uuid

from django.db import models
from django.utils import timezone

from accounts.models import User
from albums.models import Album, MediaFile, Photo
from albums.models.album import Role


class Household(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)


class Membership(models.Model):
    """A user is in one household at most. Nothing is shared between users outside it."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="membership")
    household = models.ForeignKey(Household, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(auto_now_add=True)
    library_shared_at = models.DateTimeField(null=True)
    news_seen_at = models.DateTimeField(null=True)

    @property
    def shares_library(self) -> bool:
        return self.library_shared_at is not None


class Invitation(models.Model):
    """Lets one person in. It goes when it is used, or when its sender leaves."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    sender = models.ForeignKey(Membership, models.CASCADE, related_name="invitations")
    digest = models.CharField(max_length=64, unique=True)
    note = models.CharField(max_length=100, default="")
    expires_at = models.DateTimeField()


class AlbumMember(models.Model):
    album = models.ForeignKey(Album, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="album_roles")
    role = models.CharField(max_length=12, choices=Role)
    since = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["album", "user"], name="one_role")]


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


class Twin(models.Model):
    """Marks a photo whose content another user has had too. Only these need a search for copies."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="+")


class GuestFile(models.Model):
    """Marks a file that a guest brought into the library, be it approved or not."""

    file = models.OneToOneField(MediaFile, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    # The owner approved it for the library itself, whatever they answer in albums.
    kept = models.BooleanField(default=False)


class GuestUpload(models.Model):
    """A guest sent this photo to this album, whether or not the owner had it before."""

    album = models.ForeignKey(Album, models.CASCADE, related_name="+", db_index=False)
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    announced = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["album", "photo"], name="sent_once")]


class Unapproved(models.Model):
    """Marks a guest's photo until it is approved. Sharing a whole library does not share it."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="+")
