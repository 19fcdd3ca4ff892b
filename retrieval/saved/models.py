from django.db import models

from albums.models import Album


class SavedSearch(models.Model):
    album = models.OneToOneField(Album, models.CASCADE, primary_key=True, related_name="search")
    # The body of a search, as it was sent. It runs as the album's owner.
    body = models.JSONField()
    ran_at = models.DateTimeField()
    # The newest index row at that time, which tells whether photos have arrived since.
    newest_row = models.BigIntegerField(default=0)
