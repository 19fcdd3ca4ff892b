from typing import Any
from uuid import UUID

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from albums.albums import contents
from albums.albums.access import album_for, locked_album
from albums.api.album_serializers import (
    AlbumSerializer,
    AlbumTextSerializer,
    AlbumTilePageSerializer,
    PageRequestSerializer,
    PhotoIdsSerializer,
    RelativeSerializer,
    album_page,
    photo_ids,
)
from albums.api.album_undo import UNDO_HEADER, with_undo
from albums.editing.album_acts import recording
from albums.editing.album_order import move_in_album
from albums.editing.album_removals import remove_from_album, undo_removal
from albums.models import Album
from albums.models.album import Role
from albums.sharing.standing import count_unshared
from albums.sharing.summaries import list_albums, summarise
from common.serializers import Strict, parse, parse_query
from common.views import UserView


class AlbumListSerializer(serializers.Serializer):
    albums = AlbumSerializer(many=True)


class NewAlbumSerializer(AlbumTextSerializer):
    photos = photo_ids(required=False)


def _shown(summary: dict[str, Any]) -> dict[str, Any]:
    return summary | {"owner": RelativeSerializer(summary["owner"]).data}


def album_reply(user: User, album: Album, status: int = 200) -> Response:
    return Response(_shown(summarise(user, [album])[0]), status)


class AlbumsView(UserView):
    @extend_schema(responses=AlbumListSerializer, operation_id="albums_list")
    def get(self, request: Request) -> Response:
        """Your albums and those shared with you, newest first."""
        return Response({"albums": [_shown(album) for album in list_albums(self.user)]})

    @extend_schema(request=NewAlbumSerializer, responses={201: AlbumSerializer})
    def post(self, request: Request) -> Response:
        """Make an album, private until you share it."""
        body = parse(NewAlbumSerializer, request)
        photos = body.pop("photos", [])
        with transaction.atomic():
            album = contents.create_album(self.user, **body)
            contents.add_to_album(self.user, album, photos, by_hand=True)
        return album_reply(self.user, album, 201)


class AlbumChangeSerializer(AlbumTextSerializer):
    cover = serializers.UUIDField(allow_null=True, help_text="A photo in the album.")
    order = serializers.ChoiceField(Album.Order.values)


class OpenAlbumSerializer(AlbumSerializer):
    waiting = serializers.IntegerField(help_text="Your photos that it shares only if you approve.")
    declined = serializers.IntegerField(help_text="Your photos that you told it not to share.")
    borrowed = serializers.IntegerField(help_text="Relatives' photos that it does not share.")


class AlbumView(UserView):
    @extend_schema(responses=OpenAlbumSerializer)
    def get(self, request: Request, album_id: UUID) -> Response:
        """Also runs the saved search of an album that has one."""
        album = album_for(self.user, album_id)
        contents.bring_up_to_date([album], opened=True)
        reply = album_reply(self.user, album)
        reply.data |= count_unshared(self.user, album)
        return reply

    @extend_schema(
        request=AlbumChangeSerializer, responses=AlbumSerializer, parameters=[UNDO_HEADER]
    )
    def patch(self, request: Request, album_id: UUID) -> Response:
        """For editors."""
        changes = parse(AlbumChangeSerializer, request, partial=True)
        with recording(self.user, album_id, Role.EDITOR, changes) as act:
            album = contents.change_album(self.user, album_id, **changes)
        return with_undo(album_reply(self.user, album), act)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, album_id: UUID) -> Response:
        """For the owner. The photos stay in their libraries."""
        with transaction.atomic():
            locked_album(self.user, album_id, Role.OWNER).delete()
        return Response(status=204)


class AddedSerializer(serializers.Serializer):
    added = photo_ids(help_text="Those that were not in the album yet.")


class AlbumPhotosView(UserView):
    @extend_schema(parameters=[PageRequestSerializer], responses=AlbumTilePageSerializer)
    def get(self, request: Request, album_id: UUID) -> Response:
        """The photos that you can see, in the album's order."""
        album = album_for(self.user, album_id)
        contents.bring_up_to_date([album])
        page = parse_query(PageRequestSerializer, request)
        return album_page(contents.album_photos(self.user, album), self.user, album, **page)

    @extend_schema(request=PhotoIdsSerializer, responses=AddedSerializer, parameters=[UNDO_HEADER])
    def post(self, request: Request, album_id: UUID) -> Response:
        """For contributors. The album shares your own photos; adding another's shares nothing."""
        album = album_for(self.user, album_id, Role.CONTRIBUTOR)
        photos = parse(PhotoIdsSerializer, request)["photos"]
        with recording(self.user, album_id, Role.VIEWER, ["entries"], photos) as act:
            added = contents.add_to_album(self.user, album, photos, by_hand=True)
        return with_undo(Response({"added": added}), act)


class RemovePhotosView(UserView):
    @extend_schema(request=PhotoIdsSerializer, responses={204: None}, parameters=[UNDO_HEADER])
    def post(self, request: Request, album_id: UUID) -> Response:
        """Editors remove any photo; others their own, and those that they added."""
        act = remove_from_album(self.user, album_id, parse(PhotoIdsSerializer, request)["photos"])
        return with_undo(Response(status=204), act)


class UndoRemovalView(UserView):
    @extend_schema(request=PhotoIdsSerializer, responses={204: None})
    def post(self, request: Request, album_id: UUID) -> Response:
        """Put back, as they were, photos that you removed in the last ten minutes."""
        undo_removal(self.user, album_id, parse(PhotoIdsSerializer, request)["photos"])
        return Response(status=204)


class MoveSerializer(Strict):
    photos = photo_ids()
    before = serializers.UUIDField(allow_null=True, help_text="A photo, or null for the end.")


class MovePhotosView(UserView):
    @extend_schema(request=MoveSerializer, responses={204: None}, parameters=[UNDO_HEADER])
    def post(self, request: Request, album_id: UUID) -> Response:
        """For editors. The album's order becomes `custom`."""
        body = parse(MoveSerializer, request)
        with recording(self.user, album_id, Role.EDITOR, ["order"]) as act:
            act.move = move_in_album(self.user, album_id, body["photos"], body["before"])
        return with_undo(Response(status=204), act)
