from datetime import datetime

from django.db import models

from albums.models import Album


class SavedSearch(models.Model):
    class State(models.TextChoices):
        RUNNING = "running"
        INCOMPLETE = "incomplete"
        PAUSED = "paused"

    album = models.OneToOneField(Album, models.CASCADE, primary_key=True, related_name="search")
    # The body of a search, as it was sent. It runs as the album's owner.
    body = models.JSONField()
    edited_at = models.DateTimeField(null=True)
    # By id, the `name` of each thing in it and whether it was `mine`, as the owner last saw them.
    # That is all that may be said of a thing once it is deleted or no longer shared.
    names = models.JSONField(default=dict)
    state = models.CharField(max_length=12, choices=State, default=State.RUNNING)

    # What was left of the body at the last run, and why that run failed if it did.
    ran = models.JSONField(null=True)
    problem = models.TextField(default="")
    ran_at = models.DateTimeField()
    # The newest index row at that time, which tells whether photos have arrived since.
    newest_row = models.BigIntegerField(default=0)

    @property
    def saved_at(self) -> datetime:
        return self.edited_at or self.album.created_at
