from typing import Self

from django.db import models

from accounts.models import User
from albums.models.photo import Photo


class JobQuerySet(models.QuerySet["Job"]):
    def waiting(self) -> Self:
        return self.filter(error="")

    def failed(self) -> Self:
        return self.exclude(error="").filter(offline=False)

    def offline(self) -> Self:
        return self.filter(offline=True)

    def of(self, user: User) -> Self:
        return self.filter(models.Q(photo__owner=user) | models.Q(owner=user))


class Job(models.Model):
    """Work still to be done on a photo or on something else. The row goes when the work is done."""

    kind = models.CharField(max_length=32)
    photo = models.ForeignKey(Photo, models.CASCADE, null=True, related_name="jobs", db_index=False)
    # For work on anything but a photo: its id in the model that the kind names, and whose it is.
    subject_id = models.UUIDField(null=True)
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="+", db_index=False)
    # When it was handed to the broker; while it runs, when its worker last vouched for it.
    sent_at = models.DateTimeField(null=True)
    running = models.BooleanField(default=False)
    # Cleared as a run begins, so that a request made during the run gets another.
    requested = models.BooleanField(default=True)
    failures = models.PositiveSmallIntegerField(default=0)
    # How often its worker has died under it.
    interruptions = models.PositiveSmallIntegerField(default=0)
    # Set once it has been given up, for good or, if `offline`, until the photo's file returns.
    error = models.TextField(default="")
    offline = models.BooleanField(default=False)

    objects = JobQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["photo", "kind"], name="job_once"),
            models.UniqueConstraint(fields=["subject_id", "kind"], name="job_once_for_subject"),
        ]
        indexes = [models.Index(fields=["kind", "sent_at"], name="jobs_to_send")]


class Worker(models.Model):
    name = models.CharField(max_length=300, primary_key=True)
    seen_at = models.DateTimeField()
