from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from albums.api.file_responses import send_file
from albums.media.types import FileProblem
from albums.models import MediaFile, Photo
from albums.photos import renditions
from albums.visibility import visible_photos
from common.views import UserView

JPEG = {(200, "image/jpeg"): OpenApiTypes.BINARY}
ANY_FILE = {(200, "*/*"): OpenApiTypes.BINARY}


def send_preview(request: Request, photo: Photo) -> HttpResponseBase:
    try:
        path = renditions.preview(photo)
    except FileProblem:
        # A photo whose drive is away can still be recognised.
        path = renditions.thumbnail(photo)
    return send_file(request, path, "image/jpeg")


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
        return send_preview(request, get_object_or_404(visible_photos(self.user), id=id))


class VideoView(UserView):
    @extend_schema(responses={(200, "video/mp4"): OpenApiTypes.BINARY, 202: OpenApiTypes.OBJECT})
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """A video, or a Live or motion photo's clip, that browsers play. 202 until it is ready."""
        photo = get_object_or_404(visible_photos(self.user), id=id)
        if renditions.plays_as_uploaded(photo):
            return send_file(request, renditions.readable_path(photo.original), "video/mp4")
        return send_file(request, renditions.playable_video(photo), "video/mp4")


class PhotoFileSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    role = serializers.ChoiceField(MediaFile.Role.values)
    name = serializers.CharField()
    size = serializers.IntegerField()
    in_place = serializers.BooleanField(help_text="It lies in a folder of the owner's.")
    offline = serializers.BooleanField(help_text="It is gone, or was changed in its folder.")


def _files(user: User, photo_id: UUID) -> QuerySet[MediaFile]:
    """Sidecars hold what the owner may have corrected since, so they are for the owner alone."""
    photo = get_object_or_404(visible_photos(user), id=photo_id)
    files = photo.files.order_by("id")
    return files if photo.owner_id == user.id else files.exclude(role=MediaFile.Role.SIDECAR)


class FilesView(UserView):
    @extend_schema(operation_id="photos_files_list", responses=PhotoFileSerializer(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """The files that make up a photo."""
        files = [
            vars(file)
            | {"in_place": bool(file.source_path), "offline": renditions.is_offline(file)}
            for file in _files(self.user, id)
        ]
        return Response(PhotoFileSerializer(files, many=True).data)


class FileView(UserView):
    @extend_schema(responses=ANY_FILE)
    def get(self, request: Request, id: UUID, file_id: int) -> HttpResponseBase:
        """One of a photo's files, as it was imported."""
        file = get_object_or_404(_files(self.user, id), id=file_id)
        return send_file(request, renditions.readable_path(file), file.mime, file.name)


class OriginalView(UserView):
    @extend_schema(responses=ANY_FILE)
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """The file as it was uploaded."""
        file = get_object_or_404(visible_photos(self.user), id=id).original
        return send_file(request, renditions.readable_path(file), file.mime, file.name)
