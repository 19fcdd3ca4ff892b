from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.api.album_serializers import PhotoIdsSerializer
from albums.api.edits import undoable
from albums.editing.edits import edit_photos, require_all
from albums.photos.trash import delete_forever, trash_of
from common.serializers import parse
from common.views import UserView


class DeletedSerializer(serializers.Serializer):
    deleted = serializers.IntegerField()


class TrashView(UserView):
    @extend_schema(responses={200: DeletedSerializer})
    def delete(self, request: Request) -> Response:
        """Empty your trash, for good."""
        return Response({"deleted": delete_forever(trash_of(self.user))})


class DeleteForeverView(UserView):
    @extend_schema(request=PhotoIdsSerializer, responses=DeletedSerializer)
    def post(self, request: Request) -> Response:
        """Delete some of the photos in your trash, for good."""
        photos = require_all(trash_of(self.user), parse(PhotoIdsSerializer, request)["photos"])
        return Response({"deleted": delete_forever(photos)})


class HidingSerializer(PhotoIdsSerializer):
    hidden = serializers.BooleanField()


class HideView(UserView):
    @extend_schema(request=HidingSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Hide photos of yours from every list and from everyone else, or show them again."""
        body = parse(HidingSerializer, request)
        return undoable(edit_photos(self.user, body["photos"], {"hidden": body["hidden"]}))
