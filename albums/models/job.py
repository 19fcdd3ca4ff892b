from typing import Self

from django.db import models

from albums.models.photo import Photo


class JobQuerySet(models.QuerySet["Job"]):
    def waiting(self) -> Self:
        return self.filter(error="")

    def failed(self) -> Self:
        return self.exclude(error="")


class Job(models.Model):
    """Work still to be done on a photo. The row goes when the work is done."""

    kind = models.CharField(max_length=32)
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="jobs", db_index=False)
    # When it was handed to the broker; while it runs, when its worker last vouched for it.
    sent_at = models.DateTimeField(null=True)
    running = models.BooleanField(default=False)
    failures = models.PositiveSmallIntegerField(default=0)
    # Set once it has been given up.
    error = models.TextField(default="")

    objects = JobQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["photo", "kind"], name="job_once")]
        indexes = [models.Index(fields=["kind", "sent_at"], name="jobs_to_send")]


class Worker(models.Model):
    name = models.CharField(max_length=300, primary_key=True)
    seen_at = models.DateTimeField()
