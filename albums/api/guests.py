"""The routes of a link. They take no account into consideration, signed in or not."""

from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.hashers import check_password
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare, salted_hmac
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.throttle import throttled_guess
from albums.albums.contents import published_photos
from albums.api.album_serializers import PageRequestSerializer, TilePageSerializer, page_of
from albums.api.downloads import ZIP
from albums.api.file_responses import send_file
from albums.api.media import ANY_FILE, JPEG, send_preview
from albums.api.request_bodies import check_length
from albums.links import guests
from albums.links.guest_copies import guest_copy, guest_files
from albums.models import Photo
from albums.photos import renditions
from albums.photos.zips import send_zip
from albums.storage import Incoming
from common.serializers import Strict, parse, parse_query

UNLOCKED_SECONDS = 30 * 24 * 3600
FORM_OVERHEAD_BYTES = 4096


class SharedAlbumSerializer(serializers.Serializer):
    name = serializers.CharField()
    description = serializers.CharField()
    count = serializers.IntegerField()
    download = serializers.BooleanField()
    upload = serializers.BooleanField()


class UnlockSerializer(Strict):
    password = serializers.CharField(max_length=200)


class GuestFileSerializer(Strict):
    file = serializers.FileField(allow_empty_file=True)


class GuestSelectionSerializer(serializers.Serializer):
    photo = serializers.ListField(child=serializers.UUIDField(), max_length=100, required=False)


class GuestView(APIView):
    authentication_classes = permission_classes = ()
    needs_password = True

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.link = guests.live_link(kwargs["token"])
        unlocked = constant_time_compare(request.COOKIES.get("unlocked", ""), self.proof)
        if self.needs_password and self.link.password_hash and not unlocked:
            raise PermissionDenied("This album needs a password.")

    @property
    def proof(self) -> str:
        """Of knowing the password. A new password voids it."""
        return salted_hmac("albums.links", self.link.password_hash, algorithm="sha256").hexdigest()

    @property
    def photos(self) -> QuerySet[Photo]:
        return published_photos(self.link.album)

    def check_download(self) -> None:
        if not self.link.download:
            raise PermissionDenied("This link does not allow downloads.")


class SharedAlbumView(GuestView):
    @extend_schema(responses=SharedAlbumSerializer)
    def get(self, request: Request, token: str) -> Response:
        """403 until the link's password, if it has one, has been given."""
        link = self.link
        album = {"name": link.album.name, "description": link.album.description}
        allowed = {"download": link.download, "upload": guests.room_left(link) > 0}
        return Response({**album, **allowed, "count": self.photos.count()})


class UnlockView(GuestView):
    needs_password = False

    @extend_schema(request=UnlockSerializer, responses={204: None})
    def post(self, request: Request, token: str) -> Response:
        """Sets a cookie for this link."""
        password = parse(UnlockSerializer, request)["password"]
        with throttled_guess(request._request, f"link {self.link.id}"):
            if not check_password(password, self.link.password_hash):
                raise serializers.ValidationError("The password is wrong.")
        response, path = Response(status=204), request.path.removesuffix("/unlock")
        response.set_cookie(
            "unlocked",
            self.proof,
            UNLOCKED_SECONDS,
            path=path,
            httponly=True,
            samesite="Lax",
            secure=settings.SESSION_COOKIE_SECURE,
        )
        return response


class SharedPhotosView(GuestView):
    parser_classes = [MultiPartParser]

    @extend_schema(parameters=[PageRequestSerializer], responses=TilePageSerializer)
    def get(self, request: Request, token: str) -> Response:
        """The photos that the link shows, in the album's order."""
        page = parse_query(PageRequestSerializer, request)
        return page_of(self.photos, guests.guest_tiles, **page)

    @extend_schema(request=GuestFileSerializer, responses={204: None})
    def post(self, request: Request, token: str) -> Response:
        """Send the album's owner a photo. It shows once they approve it."""
        if not self.link.upload_quota_bytes:
            raise PermissionDenied("This link does not allow uploads.")
        room = guests.room_left(self.link) + FORM_OVERHEAD_BYTES
        check_length(request, lambda size: guests.check_room(size <= room))
        file = parse(GuestFileSerializer, request)["file"]
        guests.receive_from_guest(
            self.link, Incoming.at(Path(file.temporary_file_path())), file.name
        )
        return Response(status=204)


class SharedThumbnailView(GuestView):
    @extend_schema(responses=JPEG)
    def get(self, request: Request, token: str, id: UUID) -> HttpResponseBase:
        """A small upright picture, without metadata."""
        photo = get_object_or_404(self.photos, id=id)
        return send_file(request, renditions.thumbnail(photo), "image/jpeg")


class SharedPreviewView(GuestView):
    @extend_schema(responses=JPEG)
    def get(self, request: Request, token: str, id: UUID) -> HttpResponseBase:
        """An upright picture that fills a screen, without metadata."""
        return send_preview(request, get_object_or_404(self.photos, id=id))


class SharedVideoView(GuestView):
    @extend_schema(responses=ANY_FILE)
    def get(self, request: Request, token: str, id: UUID) -> HttpResponseBase:
        """Without metadata. 202 until it is ready."""
        photo = get_object_or_404(self.photos, id=id)
        return send_file(request, renditions.playable_video(photo), "video/mp4")


class SharedOriginalView(GuestView):
    @extend_schema(responses=ANY_FILE)
    def get(self, request: Request, token: str, id: UUID) -> HttpResponseBase:
        """At full size, without place and camera details unless the link gives originals."""
        photo = get_object_or_404(self.photos, id=id)
        self.check_download()
        return send_file(request, *guest_copy(self.link, photo))


class SharedZipView(GuestView):
    @extend_schema(parameters=[GuestSelectionSerializer], responses=ZIP)
    def get(self, request: Request, token: str) -> HttpResponseBase:
        """The album, or the photos named."""
        self.check_download()
        chosen = parse_query(GuestSelectionSerializer, request).get("photo")
        photos = self.photos.filter(id__in=chosen) if chosen else self.photos
        return send_zip(self.link.album.name, photos, partial(guest_files, self.link))
