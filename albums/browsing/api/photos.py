from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import UserView, parse
from albums.browsing.api.edits import ChangeSerializer
from albums.browsing.edits import edit_photos, set_favourite
from albums.details import PhotoSerializer, photo_details
from albums.trash import restore_photos, trash_photos
from albums.visibility import own_photos


class PhotoChangeSerializer(ChangeSerializer):
    favourite = serializers.BooleanField(required=False, help_text="Also on others' photos.")


class EditedPhotoSerializer(PhotoSerializer):
    edit = serializers.UUIDField(allow_null=True, help_text="For `POST edits/{edit_id}/undo`.")


class PhotoView(UserView):
    @extend_schema(responses=PhotoSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """All that is known about a photo."""
        return Response(photo_details(self.user, id))

    @extend_schema(request=PhotoChangeSerializer, responses=EditedPhotoSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        """Change what is known about a photo, or how it is turned. The original stays as it is."""
        change = parse(PhotoChangeSerializer, request)
        favourite = change.pop("favourite", None)
        edit = edit_photos(self.user, [id], change).id if change else None
        if favourite is not None:
            set_favourite(self.user, [id], favourite)
        return Response(photo_details(self.user, id) | {"edit": edit})

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Move a photo to the trash."""
        photo = get_object_or_404(own_photos(self.user), id=id)
        trash_photos(self.user, [photo.id])
        return Response(status=204)


class RestoreView(UserView):
    @extend_schema(request=None, responses=PhotoSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Take a photo out of the trash."""
        photo = get_object_or_404(own_photos(self.user), id=id)
        restore_photos(self.user, [photo.id])
        return Response(photo_details(self.user, id))
