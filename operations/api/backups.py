from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.views import AdministratorView
from operations.backup.status import REMINDERS, backup_status


class BackupContentsSerializer(serializers.Serializer):
    folder = serializers.CharField()
    files = serializers.IntegerField()
    checked = serializers.IntegerField(help_text="Files that the run read again.")
    mended = serializers.IntegerField()


class BackupsSerializer(serializers.Serializer):
    last_good = serializers.DateTimeField(allow_null=True)
    problem = serializers.CharField(help_text="Of the latest backup; empty if it was good.")
    warning = serializers.CharField(help_text="Names the files that the last good backup lacks.")
    every_hours = serializers.FloatField(allow_null=True, help_text="Null with no schedule.")
    reminder = serializers.ChoiceField(REMINDERS, allow_null=True)
    take_over = serializers.CharField(
        help_text="In a restored library with no backup yet, the command that resumes backups."
    )
    contents = BackupContentsSerializer(allow_null=True, help_text="Of the last good backup.")
    in_place = serializers.IntegerField(help_text="Files imported in place, which no backup holds.")


class BackupsView(AdministratorView):
    @extend_schema(responses=BackupsSerializer)
    def get(self, request: Request) -> Response:
        """When the last good backup was made, what it holds, and whether the latest failed."""
        return Response(BackupsSerializer(backup_status()).data)
