from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import AdministratorView
from tessera.models import BackupRun


class BackupsSerializer(serializers.Serializer):
    last_good = serializers.DateTimeField(allow_null=True)
    problem = serializers.CharField(help_text="Of the latest backup; empty if it was good.")
    every_hours = serializers.FloatField(allow_null=True, help_text="Null with no schedule.")


class BackupsView(AdministratorView):
    @extend_schema(responses=BackupsSerializer)
    def get(self, request: Request) -> Response:
        """When the last good backup was made, and whether the latest failed."""
        good, latest = BackupRun.objects.filter(problem="").last(), BackupRun.objects.last()
        return Response(
            {
                "last_good": good and good.finished_at,
                "problem": latest.problem if latest else "",
                "every_hours": settings.BACKUP_HOURS if settings.BACKUP_DIR else None,
            }
        )
