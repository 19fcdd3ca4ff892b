import secrets
import uuid

from django.db import models
from django.utils import timezone

from accounts.models import User
from albums.models import Album


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Link(models.Model):
    """Lets whoever knows the token see an album, with no account."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    album = models.ForeignKey(Album, models.CASCADE, related_name="links")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True)
    password_hash = models.CharField(max_length=200, default="")
    download = models.BooleanField(default=False)
    # Downloads of the album owner's own photos are the originals, with places and cameras.
    originals = models.BooleanField(default=False)
    upload_quota_bytes = models.PositiveBigIntegerField(default=0)
    uploaded_bytes = models.PositiveBigIntegerField(default=0)

    @property
    def is_live(self) -> bool:
        return self.expires_at is None or self.expires_at > timezone.now()


class Download(models.Model):
    """A selection waiting to be fetched as a zip: a browser can only save what it can GET."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    photo_ids = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)
