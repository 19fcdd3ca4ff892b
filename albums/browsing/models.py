import uuid

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from accounts.models import User
from albums.models import Photo


class Edit(models.Model):
    """What an edit replaced, kept for a while so that it can be undone."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    # From photo id to the earlier values of the details that changed.
    before = models.JSONField()
    # For a merge of duplicates or its undoing, what `albums.browsing.undoing` needs to reverse it.
    merge = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    made_at = models.DateTimeField(auto_now_add=True)


class Look(models.Model):
    """What `albums.browsing.likeness` measures on a photo's thumbnail."""

    photo = models.OneToOneField(Photo, models.CASCADE, related_name="look")
    fingerprint = models.BinaryField()
    clarity = models.FloatField()
    # Shared by photos that their owner has declared not to be duplicates of one another.
    kept_with = models.UUIDField(null=True)
    # Whether it was like another of its owner's photos when they were last compared. None if it
    # is new, has changed, or was not on show then.
    matched = models.BooleanField(null=True, db_index=True)


class Merger(models.Model):
    """A person or photo that was merged into another, so that whatever names it can follow.

    It has no foreign keys, as it outlives both. Undoing the merge deletes it.
    """

    gone = models.UUIDField(primary_key=True)
    kept = models.UUIDField()
