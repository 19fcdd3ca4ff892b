"""Making, changing and revoking the links of one's own albums."""

from typing import Any
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.albums.access import album_for
from albums.links.models import Link
from albums.models.album import Role
from common.serializers import Strict, parse
from common.views import UserView

MAX_LINKS_PER_ALBUM = 100


class LinkOptionsSerializer(Strict):
    expires_at = serializers.DateTimeField(allow_null=True, required=False)
    password = serializers.CharField(
        max_length=200, allow_blank=True, required=False, write_only=True
    )
    download = serializers.BooleanField(required=False)
    originals = serializers.BooleanField(
        required=False, help_text="Downloads of your own photos keep places and camera details."
    )
    upload_quota_bytes = serializers.IntegerField(
        min_value=0, max_value=2**53, required=False, help_text="0 allows no uploads."
    )


class LinkSerializer(LinkOptionsSerializer):
    id = serializers.UUIDField()
    path = serializers.SerializerMethodField()
    has_password = serializers.SerializerMethodField()
    uploaded_bytes = serializers.IntegerField()
    album = serializers.UUIDField(source="album_id")
    album_name = serializers.CharField(source="album.name")

    def get_has_password(self, link: Link) -> bool:
        return bool(link.password_hash)

    def get_path(self, link: Link) -> str:
        return f"/s/{link.token}"


def _options(request: Request) -> dict[str, Any]:
    options = dict(parse(LinkOptionsSerializer, request))
    if (password := options.pop("password", None)) is not None:
        options["password_hash"] = password and make_password(password)
    return options


class LinksView(UserView):
    @extend_schema(responses=LinkSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The links of all your albums."""
        links = Link.objects.filter(album__owner=self.user).select_related("album")
        return Response(LinkSerializer(links.order_by("-created_at"), many=True).data)


class AlbumLinksView(UserView):
    @extend_schema(request=LinkOptionsSerializer, responses={201: LinkSerializer})
    def post(self, request: Request, album_id: UUID) -> Response:
        """For the album's owner."""
        album = album_for(self.user, album_id, Role.OWNER)
        if album.links.count() >= MAX_LINKS_PER_ALBUM:
            raise serializers.ValidationError(f"An album can have {MAX_LINKS_PER_ALBUM} links.")
        return Response(LinkSerializer(album.links.create(**_options(request))).data, 201)


class LinkView(UserView):
    @extend_schema(request=LinkOptionsSerializer, responses=LinkSerializer)
    def patch(self, request: Request, link_id: UUID) -> Response:
        """Change a link's options. An empty password removes it."""
        link = get_object_or_404(Link, id=link_id, album__owner=self.user)
        Link.objects.filter(id=link.id).update(**_options(request))
        link.refresh_from_db()
        return Response(LinkSerializer(link).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, link_id: UUID) -> Response:
        """Revoke a link."""
        get_object_or_404(Link, id=link_id, album__owner=self.user).delete()
        return Response(status=204)
