from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.albums.access import album_for
from albums.api.album_serializers import (
    AlbumTilePageSerializer,
    ApprovalSerializer,
    PageRequestSerializer,
    album_page,
)
from albums.api.album_undo import UNDO_HEADER, with_undo
from albums.editing.album_acts import recording
from albums.models import Photo
from albums.models.album import Role
from albums.sharing import roles
from albums.sharing.households import MAX_MEMBERS
from common.serializers import Strict, parse, parse_query
from common.views import UserView

GIVEN_ROLES = [role for role in Role.values if role != Role.OWNER]


class AlbumMemberSerializer(Strict):
    user = serializers.UUIDField(help_text="Someone in the owner's household.")
    role = serializers.ChoiceField(GIVEN_ROLES, allow_null=True, help_text="Null ends it.")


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

    @extend_schema(
        request=AlbumSharingSerializer, responses=AlbumSharingSerializer, parameters=[UNDO_HEADER]
    )
    def put(self, request: Request, album_id: UUID) -> Response:
        """For the owner. Anyone left out loses access at once, unless they are disabled."""
        body = parse(AlbumSharingSerializer, request)
        members = {member["user"]: member["role"] for member in body["members"]}
        contributed = Photo.objects.filter(album_entries__album=album_id).exclude(owner=self.user)
        parts = ["household", "members", "entries"]
        with recording(self.user, album_id, Role.OWNER, parts, contributed) as act:
            album = roles.share_album(self.user, album_id, body["household"], members)
        return with_undo(Response(roles.sharing_of(album)), act)


class LeaveAlbumView(UserView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, album_id: UUID) -> Response:
        """Give up the role that you were given by name."""
        roles.leave_album(self.user, album_id)
        return Response(status=204)


class ApprovalsRequestSerializer(PageRequestSerializer):
    declined = serializers.BooleanField(default=False, help_text="List those that you declined.")


class ApprovalsView(UserView):
    @extend_schema(parameters=[ApprovalsRequestSerializer], responses=AlbumTilePageSerializer)
    def get(self, request: Request, album_id: UUID) -> Response:
        """Your photos that a search, relative or guest put here, which the album does not share."""
        album = album_for(self.user, album_id)
        page = parse_query(ApprovalsRequestSerializer, request)
        listing = roles.declined_entries if page.pop("declined") else roles.waiting_entries
        entries = listing(self.user).filter(album=album)
        photos = Photo.objects.filter(id__in=entries.values("photo")).order_by("-timeline_at", "id")
        return album_page(photos, self.user, album, **page)

    @extend_schema(request=ApprovalSerializer, responses={204: None}, parameters=[UNDO_HEADER])
    def post(self, request: Request, album_id: UUID) -> Response:
        """Let the album share these photos of yours, or keep it from doing so."""
        body = parse(ApprovalSerializer, request)
        with recording(
            self.user, album_id, Role.VIEWER, ["entries", "trash"], body["photos"]
        ) as act:
            roles.answer_for_photos(self.user, album_id, body["photos"], body["approve"])
        return with_undo(Response(status=204), act)
