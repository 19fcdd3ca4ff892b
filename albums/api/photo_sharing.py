"""Photos that guests sent, and pictures that relatives hold too."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.api.album_serializers import (
    ApprovalSerializer,
    PageRequestSerializer,
    PhotoIdsSerializer,
    TilePageSerializer,
    tile_page,
)
from albums.editing.edits import require_all
from albums.photos import unapproved
from albums.sharing import copies
from albums.visibility import own_photos, visible_photos
from common.serializers import parse, parse_query
from common.views import UserView


class GuestPhotosView(UserView):
    @extend_schema(parameters=[PageRequestSerializer], responses=TilePageSerializer)
    def get(self, request: Request) -> Response:
        """The photos that guests sent and only you see, in an album or not. The latest first."""
        photos = unapproved.unapproved_photos(self.user).order_by("-added_at", "id")
        return tile_page(photos, self.user, **parse_query(PageRequestSerializer, request))

    @extend_schema(request=ApprovalSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Have them treated like your other photos, or take that back. No album shares them yet."""
        body = parse(ApprovalSerializer, request)
        photos = require_all(own_photos(self.user), body["photos"])
        unapproved.keep_from_guests(photos, body["approve"])
        return Response(status=204)


class OriginSerializer(serializers.Serializer):
    from_guest = serializers.BooleanField(help_text="Told to its owner alone.")
    unapproved = serializers.BooleanField(help_text="Nobody else sees it until you approve it.")
    own_copy = serializers.ChoiceField(
        ["hidden", "trash"], allow_null=True, help_text="Where your copy of a relative's photo is."
    )


class OriginView(UserView):
    @extend_schema(responses=OriginSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """How a photo comes to be in your timeline."""
        photo = get_object_or_404(visible_photos(self.user), id=id)
        origin = unapproved.guest_origin(self.user, photo)
        return Response(origin | {"own_copy": copies.where_own_copy_is(self.user, photo)})


class CopiesSerializer(serializers.Serializer):
    count = serializers.IntegerField()
    owners = serializers.ListField(child=serializers.CharField())


class CopiesView(UserView):
    @extend_schema(request=PhotoIdsSerializer, responses=CopiesSerializer)
    def post(self, request: Request) -> Response:
        """How many of these photos of yours a relative shares with you too, and who."""
        photos = require_all(own_photos(self.user), parse(PhotoIdsSerializer, request)["photos"])
        return Response(copies.shown_by_relatives(self.user, photos))
