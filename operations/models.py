import uuid

from django.db import models


class Identity(models.Model):
    """One row. It tells a library from every other, also from those restored from its backups."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    restored = models.BooleanField(default=False)


class BackupPlace(models.Model):
    """A folder in which the library has seen its backup."""

    path = models.TextField(unique=True)


class BackupRun(models.Model):
    finished_at = models.DateTimeField(auto_now_add=True)
    # Empty for the runs of version 0.2 and earlier, which checked nothing.
    folder = models.TextField(default="")
    # Why it failed. Empty for a good backup.
    problem = models.TextField(default="")
    # What a good backup lacks all the same.
    warning = models.TextField(default="")
    files = models.PositiveIntegerField(default=0)
    checked = models.PositiveIntegerField(default=0)
    mended = models.PositiveIntegerField(default=0)
