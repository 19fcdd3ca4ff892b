from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import Strict, UserView, parse
from albums.browsing.api.fields import parse_query
from albums.models import Photo
from albums.models.album import Role
from albums.sharing import roles
from albums.sharing.albums import album_for
from albums.sharing.api.shapes import (
    PageRequestSerializer,
    PhotoIdsSerializer,
    TilePageSerializer,
    tile_page,
)
from albums.sharing.households import MAX_MEMBERS

GIVEN_ROLES = [role for role in Role.values if role != Role.OWNER]


class AlbumMemberSerializer(Strict):
    user = serializers.UUIDField(help_text="Someone in the owner's household.")
    role = serializers.ChoiceField(GIVEN_ROLES)


class AlbumSharingSerializer(Strict):
    household = serializers.ChoiceField(
        GIVEN_ROLES, allow_null=True, help_text="The role of everyone in the household."
    )
    members = serializers.ListField(child=AlbumMemberSerializer(), max_length=MAX_MEMBERS)


class AlbumSharingView(UserView):
    @extend_schema(responses=AlbumSharingSerializer)
    def get(self, request: Request, album_id: UUID) -> Response:
        """Who else has a role in the album."""
        return Response(roles.sharing_of(album_for(self.user, album_id)))

    @extend_schema(request=AlbumSharingSerializer, responses=AlbumSharingSerializer)
    def put(self, request: Request, album_id: UUID) -> Response:
        """For the owner. Anyone left out loses access at once."""
        body = parse(AlbumSharingSerializer, request)
        members = {member["user"]: member["role"] for member in body["members"]}
        album = roles.share_album(self.user, album_id, body["household"], members)
        return Response(roles.sharing_of(album))


class LeaveAlbumView(UserView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, album_id: UUID) -> Response:
        """Give up the role that you were given by name."""
        roles.leave_album(self.user, album_id)
        return Response(status=204)


class ApprovalSerializer(PhotoIdsSerializer):
    approve = serializers.BooleanField()


class ApprovalsView(UserView):
    @extend_schema(parameters=[PageRequestSerializer], responses=TilePageSerializer)
    def get(self, request: Request, album_id: UUID) -> Response:
        """Your photos that a search or a relative put here, which the album does not share."""
        entries = roles.waiting_entries(self.user).filter(album=album_for(self.user, album_id))
        photos = Photo.objects.filter(id__in=entries.values("photo")).order_by("-timeline_at", "id")
        return tile_page(photos, self.user, **parse_query(PageRequestSerializer, request))

    @extend_schema(request=ApprovalSerializer, responses={204: None})
    def post(self, request: Request, album_id: UUID) -> Response:
        """Let the album share these photos of yours, or keep it from doing so."""
        body = parse(ApprovalSerializer, request)
        roles.answer_for_photos(self.user, album_id, body["photos"], body["approve"])
        return Response(status=204)
