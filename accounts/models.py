import uuid

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.sessions.models import Session
from django.db import models

from common.text import fold


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))


class User(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    username = models.CharField(max_length=80, unique=True)
    # Phones capitalise and pad what is typed, so names are compared in this form.
    folded_name = models.TextField(unique=True)
    is_admin = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    quota_bytes = models.PositiveBigIntegerField(null=True)
    joined_at = models.DateTimeField(auto_now_add=True)
    # Only the reset link that was made at this moment works.
    reset_link_made_at = models.DateTimeField(null=True)

    objects = UserManager()
    USERNAME_FIELD = "username"


class ApiToken(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Device(models.Model):
    """A browser that is signed in."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    session = models.OneToOneField(Session, models.CASCADE)
    user_agent = models.CharField(max_length=300)
    seen_at = models.DateTimeField(auto_now=True)


class Guess(models.Model):
    """A try at a password that has not turned out right."""

    target = models.CharField(max_length=64, db_index=True)
    address = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)
