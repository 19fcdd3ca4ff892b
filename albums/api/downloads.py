"""Zips of a selection or an album, for users who are signed in."""

from datetime import timedelta
from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.albums.access import album_for
from albums.albums.contents import album_photos
from albums.editing.edits import require_all
from albums.links.models import Download
from albums.photos.zips import as_uploaded, send_zip
from albums.visibility import visible_photos
from common.serializers import Strict, parse
from common.views import UserView

ZIP = {(200, "application/zip"): OpenApiTypes.BINARY}
MOST_PHOTOS = 30_000


class SelectionToZipSerializer(Strict):
    photos = serializers.ListField(
        child=serializers.UUIDField(), allow_empty=False, max_length=MOST_PHOTOS
    )


class DownloadSerializer(serializers.Serializer):
    url = serializers.CharField(help_text="Works for you alone, for at least a day.")


class DownloadsView(UserView):
    @extend_schema(request=SelectionToZipSerializer, responses={201: DownloadSerializer})
    def post(self, request: Request) -> Response:
        """Get the address of a zip of these photos' originals."""
        ids = set(parse(SelectionToZipSerializer, request)["photos"])
        require_all(visible_photos(self.user), ids)
        Download.objects.filter(created_at__lt=timezone.now() - timedelta(days=1)).delete()
        download = Download.objects.create(user=self.user, photo_ids=[str(id) for id in ids])
        return Response({"url": f"{request.path}/{download.id}"}, 201)


class DownloadView(UserView):
    @extend_schema(responses=ZIP)
    def get(self, request: Request, download_id: UUID) -> HttpResponseBase:
        """The zip of a selection, with those of its photos that you can still see."""
        ids = get_object_or_404(Download, id=download_id, user=self.user).photo_ids
        photos = visible_photos(self.user).filter(id__in=ids).order_by("timeline_at", "id")
        return send_zip("Photos", photos, as_uploaded)


class AlbumZipView(UserView):
    @extend_schema(responses=ZIP)
    def get(self, request: Request, album_id: UUID) -> HttpResponseBase:
        """The originals of the album's photos that you can see."""
        album = album_for(self.user, album_id)
        return send_zip(album.name, album_photos(self.user, album), as_uploaded)
