from django.http import HttpResponseBase, StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from albums.api.downloads import ZIP
from common.views import UserView
from operations.exporting.archive import zipped_export


class ExportView(UserView):
    @extend_schema(responses=ZIP)
    def get(self, request: Request) -> HttpResponseBase:
        """All your own originals in dated folders, with their sidecars, albums and events."""
        return StreamingHttpResponse(
            zipped_export(self.user),
            content_type="application/zip",
            headers={"Content-Disposition": 'attachment; filename="Tessera export.zip"'},
        )
