"""Icons and their examples are what users taught. Detectors and planes are derived from them."""

import uuid

from django.db import models

from accounts.models import User
from albums.models import Photo
from indexing.models import IndexVersion


class Icon(models.Model):
    """A taught icon or, if it `corrects` a concept, one user's account of its false alarms."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="icons")
    name = models.TextField(default="")
    corrects = models.CharField(max_length=100, default="")
    parent = models.CharField(max_length=100, default="")
    # For a whole: concepts' names and icons' ids.
    parts = models.JSONField(default=list)
    shared = models.BooleanField(default=False)
    # Counts the changes that call for a new detector.
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True)


class Example(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    icon = models.ForeignKey(Icon, models.CASCADE, related_name="examples")
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="icon_examples")
    # On the unrotated photo, so that it stays true through any rotation.
    box = models.JSONField()
    shows = models.BooleanField()
    # How typical the latest detector finds it.
    score = models.FloatField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)


class Detector(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    icon = models.ForeignKey(Icon, models.CASCADE, related_name="detectors", db_index=False)
    version = models.ForeignKey(IndexVersion, models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField()
    # Empty if there was nothing to learn from.
    weights = models.BinaryField()
    # How many of the owner's photos it was set against.
    sampled = models.PositiveIntegerField()
    # Index rows up to this id have planes.
    reached = models.BigIntegerField(default=0)
    # Set once it has been through the library, from when searches use it.
    ready = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["icon", "version", "revision"], name="learned_once")
        ]


class PlaneBatch(models.Model):
    detector = models.ForeignKey(Detector, models.CASCADE, related_name="batches")
    last_row = models.BigIntegerField()
    row_ids = models.BinaryField()
    planes = models.BinaryField()


class DiscoveryRun(models.Model):
    """A user's latest discovery."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.OneToOneField(User, models.CASCADE, related_name="discovery")
    # Each event or album, as its name and a sample of its photos' ids.
    groups = models.JSONField()
    # What its patterns were found in; null until they are.
    version = models.ForeignKey(IndexVersion, models.SET_NULL, null=True, related_name="+")


class Pattern(models.Model):
    """A discovered region's detector or, if `of_group`, that of a whole group's cells."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    run = models.ForeignKey(DiscoveryRun, models.CASCADE, related_name="patterns")
    position = models.PositiveSmallIntegerField()
    group = models.PositiveSmallIntegerField()
    of_group = models.BooleanField(default=False)
    weights = models.BinaryField()
    bias = models.FloatField()
    # The most typical first, each as a photo's id and a box on the unrotated photo.
    patches = models.JSONField(default=list)
    icon = models.ForeignKey(Icon, models.SET_NULL, null=True, related_name="+")
