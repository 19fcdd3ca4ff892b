import uuid
from functools import cached_property

from django.db import models
from django.utils import timezone

from accounts.models import User
from albums.models import Photo


class Import(models.Model):
    """One run of the command, or one batch of uploads."""

    class State(models.TextChoices):
        OPEN = "open"
        WORKING = "working"
        DONE = "done"
        STOPPED = "stopped"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="imports")
    name = models.TextField()
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    folders_as_albums = models.BooleanField(default=False)
    in_place = models.BooleanField(default=False)
    # Files that a worker has yet to take out of archives.
    files_left = models.PositiveIntegerField(default=0)
    error = models.TextField(default="")
    started_at = models.DateTimeField(auto_now_add=True)
    touched_at = models.DateTimeField(default=timezone.now)


class Entry(models.Model):
    """What became of one file of an import."""

    class State(models.TextChoices):
        ADDED = "added"
        KNOWN = "already_there"
        SKIPPED = "skipped"
        FAILED = "failed"
        SIDECAR = "sidecar"
        ALBUM = "album"

    batch = models.ForeignKey(Import, models.CASCADE, related_name="entries")
    folder = models.TextField()
    name = models.TextField(db_index=True)
    # The folder's last two names, which are the same in every part of a Takeout.
    tail = models.TextField(db_index=True)
    state = models.CharField(max_length=16, choices=State)
    reason = models.TextField(default="")
    photo = models.ForeignKey(Photo, models.SET_NULL, null=True, related_name="+")
    # The photo was not in the library before, or only in the trash.
    fresh = models.BooleanField(default=False)
    has_json = models.BooleanField(default=False)
    # `Privacy` flags: what the file's sidecar or folder says, and what was done about it.
    told = models.PositiveSmallIntegerField(null=True)
    put_away = models.PositiveSmallIntegerField(default=0)
    # An album's file, or a sidecar until its photo is found.
    content = models.BinaryField(null=True)

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.name}" if self.folder else self.name

    @property
    def restored(self) -> bool:
        return self.state == self.State.KNOWN and self.fresh

    @cached_property
    def unsaved_notes(self) -> list["Note"]:
        return []


class Note(models.Model):
    """What a sidecar says about privacy, under a key that its photo's name has too."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="notes")
    key = models.TextField(db_index=True)
    # `Privacy` flags.
    privacy = models.PositiveSmallIntegerField()
    # For a table, the file that the row names.
    row = models.TextField(default="")


class PutAway(models.Model):
    """Why imports have hidden or trashed a photo, so that none does it a second time."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="+")
    # `Privacy` flags.
    reasons = models.PositiveSmallIntegerField()


class Source(models.Model):
    """A file in a user's folder, as it was when last read."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    path = models.TextField()
    stamp = models.CharField(max_length=64)
    # Empty for a sidecar.
    sha256 = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "path"], name="source_once")]


class Upload(models.Model):
    """A resumable upload. The size of its file says how far it has come."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    path = models.TextField()
    size = models.PositiveBigIntegerField()
    modified = models.CharField(max_length=19)
    batch = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="uploads")
    complete = models.BooleanField(default=False)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    touched_at = models.DateTimeField(default=timezone.now)
