"""Background work: your own or, for an administrator, everybody's."""

from typing import Any

from django.db.models import Count
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from albums.jobs import job_queue
from albums.jobs.workers import worker_is_running
from albums.models.job import Job, JobQuerySet
from common.views import UserView

MOST_FAILURES_LISTED = 200


class WaitingSerializer(serializers.Serializer):
    kind = serializers.CharField()
    count = serializers.IntegerField()


class FailureSerializer(serializers.Serializer):
    kind = serializers.CharField()
    owner = serializers.CharField()
    filename = serializers.CharField(
        allow_null=True, help_text="The name of the photo, icon or import. Null if not yours."
    )
    error = serializers.CharField()


class QueueSerializer(serializers.Serializer):
    worker_running = serializers.BooleanField()
    waiting = WaitingSerializer(many=True)
    offline = WaitingSerializer(many=True, help_text="Work that resumes when its file returns.")
    failed = serializers.IntegerField()
    failures = FailureSerializer(many=True)


def _jobs_of(user: User) -> JobQuerySet:
    return Job.objects.all() if user.is_admin else Job.objects.of(user)


def _failure(job: Job, user: User) -> dict[str, str | None]:
    owner = job.photo.owner if job.photo else job.owner
    return {
        "kind": job.kind,
        "owner": owner.username if owner else "",
        "filename": job_queue.kind_of(job).title_of(job) if owner == user else None,
        "error": job.error,
    }


def _by_kind(jobs: JobQuerySet) -> list[Any]:
    return list(jobs.values("kind").annotate(count=Count("*")).order_by("kind"))


def _queue_of(user: User) -> Response:
    theirs = _jobs_of(user)
    failed = theirs.failed().select_related("photo__owner", "owner").order_by("-id")
    queue = {
        "worker_running": worker_is_running(),
        "waiting": _by_kind(theirs.waiting()),
        "offline": _by_kind(theirs.offline()),
        "failed": failed.count(),
        "failures": [_failure(job, user) for job in failed[:MOST_FAILURES_LISTED]],
    }
    return Response(queue)


class QueueView(UserView):
    @extend_schema(responses=QueueSerializer)
    def get(self, request: Request) -> Response:
        """Waiting and failed work: your own or, for an administrator, everybody's."""
        return _queue_of(self.user)


class RetryView(UserView):
    @extend_schema(request=None, responses=QueueSerializer)
    def post(self, request: Request) -> Response:
        """Try all failed work again."""
        job_queue.retry(_jobs_of(self.user))
        return _queue_of(self.user)
