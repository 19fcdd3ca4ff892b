from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from accounts.api.base import UserView
from albums.links.downloads import ZIP
from tessera.exporting.archive import zipped_export


class ExportView(UserView):
    @extend_schema(responses=ZIP)
    def get(self, request: Request) -> HttpResponseBase:
        """All your own originals in dated folders, with their sidecars, albums and events."""
        return StreamingHttpResponse(
            zipped_export(self.user),
            content_type="application/zip",
            headers={"Content-Disposition": 'attachment; filename="Tessera export.zip"'},
        )


urlpatterns = [path("export", ExportView.as_view())]
