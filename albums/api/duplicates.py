from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.api.edits import EditMadeSerializer, edit_made, undoable
from albums.api.fields import photo_ids
from albums.duplicates.groups import keep_all, list_duplicates
from albums.duplicates.merging import merge_photos
from albums.photos.tiles import TileSerializer
from common.serializers import Strict, parse, parse_query
from common.views import UserView


class DuplicatesPageSerializer(serializers.Serializer):
    offset = serializers.IntegerField(min_value=0, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=50, default=20)


class AlikePhotoSerializer(TileSerializer):
    size = serializers.IntegerField(help_text="Of the original, in bytes.")


class AlikeGroupSerializer(serializers.Serializer):
    photos = AlikePhotoSerializer(many=True)
    best = serializers.UUIDField()


class DuplicatesSerializer(serializers.Serializer):
    count = serializers.IntegerField(help_text="Of all groups.")
    results = AlikeGroupSerializer(many=True)


class DuplicatesMergeSerializer(Strict):
    keep = serializers.UUIDField()
    ids = photo_ids()


class NotDuplicatesSerializer(Strict):
    ids = photo_ids(at_least=2)
    kept = serializers.BooleanField(default=True, help_text="False offers them for review again.")


class DuplicatesView(UserView):
    @extend_schema(parameters=[DuplicatesPageSerializer], responses=DuplicatesSerializer)
    def get(self, request: Request) -> Response:
        """Groups of your photos that are copies of one another, or one burst."""
        page = parse_query(DuplicatesPageSerializer, request)
        return Response(list_duplicates(self.user, **page))


class DuplicatesMergeView(UserView):
    @extend_schema(request=DuplicatesMergeSerializer, responses=EditMadeSerializer)
    def post(self, request: Request) -> Response:
        """Keep one photo, give it what the others had, and move those to the trash."""
        return edit_made(merge_photos(self.user, **parse(DuplicatesMergeSerializer, request)))


class NotDuplicatesView(UserView):
    @extend_schema(request=NotDuplicatesSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Stop offering these photos for review, until another one like them arrives."""
        return undoable(keep_all(self.user, **parse(NotDuplicatesSerializer, request)))
