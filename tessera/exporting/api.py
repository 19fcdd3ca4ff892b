from django.http import HttpResponseBase
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from accounts.api.base import UserView
from albums.links.downloads import ZIP
from albums.zips import send_zip
from tessera.exporting.export import exported_files, exported_photos


class ExportView(UserView):
    @extend_schema(responses=ZIP)
    def get(self, request: Request) -> HttpResponseBase:
        """All your own originals in dated folders, with XMP sidecars."""
        return send_zip("Tessera export", exported_photos(self.user), exported_files)


urlpatterns = [path("export", ExportView.as_view())]
