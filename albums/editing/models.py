import uuid

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from accounts.models import User
from albums.models import Photo


class Edit(models.Model):
    """One act of a user, kept for a while so that it can be undone."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    # For a merge of duplicates, the photo to `keep` and the `ids` of the others.
    merge = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    # An undo or a redo has no steps of its own. It is `of` an act, which it `undid` or did again.
    of = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    undid = models.BooleanField(default=False)
    made_at = models.DateTimeField(auto_now_add=True)


class Step(models.Model):
    """What an act asked of one value. `albums.editing.history` explains the columns."""

    edit = models.ForeignKey(Edit, models.CASCADE, related_name="steps")
    aspect = models.TextField()
    subject = models.UUIDField(db_index=True)
    verb = models.CharField(max_length=16)
    argument = models.JSONField(null=True)
    before = models.JSONField(null=True)
    # The photo or person that a merge took this from.
    source = models.UUIDField(null=True)
    undone = models.BooleanField(default=False)


class Look(models.Model):
    """What `albums.duplicates.fingerprints` measures on a photo's thumbnail."""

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
    at = models.DateTimeField(default=timezone.now)
