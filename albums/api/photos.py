from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.api.edits import ChangeSerializer, undoable
from albums.editing.edits import edit_photos
from albums.photos.details import PhotoSerializer, photo_details
from common.serializers import parse
from common.views import UserView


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
        if not change:
            return Response(photo_details(self.user, id) | {"edit": None})
        edit = edit_photos(self.user, [id], change)
        return undoable(edit, photo_details(self.user, id) | {"edit": edit.id}, 200)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Move a photo to the trash."""
        return undoable(edit_photos(self.user, [id], {"trashed": True}))


class RestoreView(UserView):
    @extend_schema(request=None, responses=PhotoSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Take a photo out of the trash."""
        edit = edit_photos(self.user, [id], {"trashed": False})
        return undoable(edit, photo_details(self.user, id), 200)
