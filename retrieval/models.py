import uuid

from django.db import models

from accounts.models import User
from albums.models import Photo


class Event(models.Model):
    """A kind of occasion. Every user has their own copy of the built-in ones, to change at will."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="events")
    name = models.TextField()
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # A key of `taxonomy.BUILT_IN`, or empty for an event that the user made.
    built_in = models.CharField(max_length=40, default="")
    shared = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True)
    # For one that came from an export, the id that it had in the library where it was made.
    origin = models.UUIDField(null=True)


class EventLabel(models.Model):
    """One user's answer to whether a photo belongs to an event. Models are derived from these."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="labels", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="event_labels")
    belongs = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "user", "photo"], name="labelled_once")
        ]


class KeptPhrase(models.Model):
    """What the text tower made of an event's name, so that events need no model after that."""

    model = models.CharField(max_length=64)
    text = models.TextField()
    vector = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model", "text"], name="phrase_once")]
