from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import UserView, parse
from accounts.models import User
from albums.models import Album
from albums.sharing import albums
from albums.sharing.api.shapes import (
    AlbumSerializer,
    AlbumTextSerializer,
    RelativeSerializer,
    photo_ids,
)
from albums.sharing.summaries import list_albums, summarise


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
        body = parse(NewAlbumSerializer, request)
        photos = body.pop("photos", [])
        with transaction.atomic():
            album = albums.create_album(self.user, **body)
            albums.add_to_album(self.user, album, photos)
        return album_reply(self.user, album, 201)
