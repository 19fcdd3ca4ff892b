"""What people have said about a photo."""

import uuid

from django.db import models

from accounts.models import User
from albums.models.photo import Photo


class Keyword(models.Model):
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="keywords")
    name = models.TextField()

    class Meta:
        ordering = ["id"]


class Favourite(models.Model):
    """Each user has their own, on any photo that they can see."""

    photo = models.ForeignKey(Photo, models.CASCADE, related_name="favourites", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="favourites")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["photo", "user"], name="favourite_once")]


class Person(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.PROTECT, related_name="people")
    name = models.TextField()
    folded_name = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "folded_name"], name="person_once")]


class PersonTag(models.Model):
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="person_tags", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="tags")
    # The face, as [left, top, right, bottom] fractions of the displayed photo.
    box = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["photo", "person"], name="tagged_once")]
