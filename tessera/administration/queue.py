"""Background work: your own or, for an administrator, everybody's."""

from django.db.models import Count
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import UserView
from accounts.models import User
from albums import jobs
from albums.models.job import Job, JobQuerySet
from albums.workers import worker_is_running

MOST_FAILURES_LISTED = 200


class WaitingSerializer(serializers.Serializer):
    kind = serializers.CharField()
    count = serializers.IntegerField()


class FailureSerializer(serializers.Serializer):
    kind = serializers.CharField()
    owner = serializers.CharField()
    filename = serializers.CharField(allow_null=True, help_text="Null for somebody else's photo.")
    error = serializers.CharField()


class QueueSerializer(serializers.Serializer):
    worker_running = serializers.BooleanField()
    waiting = WaitingSerializer(many=True)
    failed = serializers.IntegerField()
    failures = FailureSerializer(many=True)


def _jobs_of(user: User) -> JobQuerySet:
    return Job.objects.all() if user.is_admin else Job.objects.filter(photo__owner=user)


def _queue_of(user: User) -> Response:
    failed = _jobs_of(user).failed().select_related("photo__owner").order_by("-id")
    waiting = _jobs_of(user).waiting().values("kind").annotate(count=Count("*")).order_by("kind")
    failures = [
        {
            "kind": job.kind,
            "owner": job.photo.owner.username,
            "filename": job.photo.filename if job.photo.owner == user else None,
            "error": job.error,
        }
        for job in failed[:MOST_FAILURES_LISTED]
    ]
    queue = {"waiting": list(waiting), "failed": failed.count(), "failures": failures}
    return Response({"worker_running": worker_is_running(), **queue})


class QueueView(UserView):
    @extend_schema(responses=QueueSerializer)
    def get(self, request: Request) -> Response:
        """Waiting and failed work: your own or, for an administrator, everybody's."""
        return _queue_of(self.user)


class RetryView(UserView):
    @extend_schema(request=None, responses=QueueSerializer)
    def post(self, request: Request) -> Response:
        """Try all failed work again."""
        jobs.retry(_jobs_of(self.user))
        return _queue_of(self.user)
