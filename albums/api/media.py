from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from accounts.api.base import UserView
from albums import renditions
from albums.api.files import send_file
from albums.visibility import visible_photos

JPEG = {(200, "image/jpeg"): OpenApiTypes.BINARY}
ANY_FILE = {(200, "*/*"): OpenApiTypes.BINARY}


class ThumbnailView(UserView):
    @extend_schema(responses=JPEG)
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """A small upright picture."""
        photo = get_object_or_404(visible_photos(self.user), id=id)
        return send_file(request, renditions.thumbnail(photo), "image/jpeg")


class PreviewView(UserView):
    @extend_schema(responses=JPEG)
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """An upright picture that fills a screen."""
        photo = get_object_or_404(visible_photos(self.user), id=id)
        return send_file(request, renditions.preview(photo), "image/jpeg")


class OriginalView(UserView):
    @extend_schema(responses=ANY_FILE)
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """The file as it was uploaded."""
        file = get_object_or_404(visible_photos(self.user), id=id).original
        return send_file(request, renditions.readable_path(file), file.mime, file.name)
