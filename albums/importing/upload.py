from datetime import datetime
from pathlib import Path

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import Strict, UserView, parse
from albums.details import PhotoSerializer, photo_details
from albums.importing.ingest import add_photo, check_size
from albums.storage import Incoming


class WallClockField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        return value.replace(tzinfo=None)


class UploadSerializer(Strict):
    file = serializers.FileField(allow_empty_file=True)
    modified = WallClockField(required=False, help_text="The file's local time, if it has no date.")


class UploadView(UserView):
    parser_classes = [MultiPartParser]

    def perform_authentication(self, request: Request) -> None:
        # The CSRF check reads the body, so an oversized one must be refused before it.
        check_size(int(request.META.get("CONTENT_LENGTH") or 0))
        super().perform_authentication(request)

    @extend_schema(request=UploadSerializer, responses={201: PhotoSerializer, 200: PhotoSerializer})
    def post(self, request: Request) -> Response:
        """Add a photo. Content that you already have is answered with that photo and a 200."""
        body = parse(UploadSerializer, request)
        incoming = Incoming.at(Path(body["file"].temporary_file_path()))
        photo, new = add_photo(self.user, incoming, body["file"].name, body.get("modified"))
        return Response(photo_details(self.user, photo.id), 201 if new else 200)
