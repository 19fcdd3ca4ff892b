"""Resumable uploads by the tus protocol 1.0.0, with creation, termination and expiration."""

import base64
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.http import http_date
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound, ParseError, UnsupportedMediaType
from rest_framework.request import Request
from rest_framework.response import Response

from albums.api.imports import OutcomeSerializer, WallClockField, outcomes, path_field
from albums.importing import batches, receiving
from albums.importing.ingest import storable
from albums.importing.models import Import, Upload
from common.views import UserView

PIECE_TYPE = "application/offset+octet-stream"


def _header(name: str, kind: Any, about: str, required: bool = True) -> OpenApiParameter:
    return OpenApiParameter(name, kind, OpenApiParameter.HEADER, required, about)


IMPORT_HEADER = _header("Tessera-Import", UUID, "The import that the file joins.", False)


class _Metadata(serializers.Serializer):
    filename = path_field()
    modified = WallClockField(required=False)


class UnfinishedUploadSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    path = serializers.CharField()
    size = serializers.IntegerField()
    offset = serializers.IntegerField()
    modified = serializers.CharField()


class TusView(UserView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # For clients that cannot send PATCH. A GET, which any page can cause, must stay a GET.
        if request.method == "POST":
            request.method = request.headers.get("X-HTTP-Method-Override", "POST").upper()
        return super().dispatch(request, *args, **kwargs)

    def finalize_response(self, *args: Any, **kwargs: Any) -> Any:
        response = super().finalize_response(*args, **kwargs)
        response["Tus-Resumable"] = response["Tus-Version"] = "1.0.0"
        response["Cache-Control"] = "no-store"
        return response

    @extend_schema(exclude=True)
    def options(self, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204, headers={"Tus-Extension": "creation,termination,expiration"})

    def number(self, name: str) -> int:
        text = self.request.headers.get(name, "")
        if not (text.isascii() and text.isdigit() and len(text) <= 18):
            raise ParseError(f"The header {name} must hold a number of bytes.")
        return int(text)


def _progress(upload: Upload, offset: int) -> dict[str, str]:
    expires = http_date((upload.touched_at + receiving.EXPIRES_AFTER).timestamp())
    return {
        "Upload-Offset": str(offset),
        "Upload-Length": str(upload.size),
        "Upload-Expires": expires,
    }


class UploadsView(TusView):
    @extend_schema(operation_id="uploads_list", responses=UnfinishedUploadSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your uploads that can be resumed."""
        found = []
        for upload in receiving.unfinished(self.user):
            with suppress(NotFound):
                found.append(vars(upload) | {"offset": receiving.offset_of(upload)})
        return Response(UnfinishedUploadSerializer(found, many=True).data)

    @extend_schema(
        request=None,
        responses={201: None},
        parameters=[
            _header("Upload-Length", int, "The file's size."),
            _header("Upload-Metadata", str, "`filename`, with its folders, and `modified`.", False),
        ],
    )
    def post(self, request: Request) -> Response:
        """Begin a resumable upload of a photo, video, sidecar or zip archive."""
        size = self.number("Upload-Length")
        pairs = (
            p.strip().partition(" ") for p in request.headers.get("Upload-Metadata", "").split(",")
        )
        try:
            fields = {key: base64.b64decode(value).decode() for key, _, value in pairs}
        except ValueError as error:
            raise ParseError("The values of Upload-Metadata must be UTF-8 in Base64.") from error
        metadata = _Metadata(data={"filename": receiving.NAMELESS} | fields)
        metadata.is_valid(raise_exception=True)
        given = metadata.validated_data
        upload = receiving.begin(
            self.user, storable(given["filename"]), size, given.get("modified")
        )
        location = {"Location": f"{request.path}/{upload.id}"}
        return Response(status=201, headers=location | _progress(upload, 0))


class UploadView(TusView):
    def upload(self, upload_id: UUID) -> Upload:
        return get_object_or_404(Upload, id=upload_id, owner=self.user)

    def batch(self) -> Import | None:
        if batch_id := self.request.headers.get(IMPORT_HEADER.name):
            return get_object_or_404(self.user.imports, id=batch_id)
        return None

    @extend_schema(responses=OutcomeSerializer, parameters=[IMPORT_HEADER])
    def get(self, request: Request, upload_id: UUID) -> Response:
        """What became of the file."""
        upload = receiving.conclude(self.upload(upload_id), self.batch())
        if upload.entry:
            return Response(outcomes(self.user, [upload.entry])[0])
        state = "archive" if upload.complete else "unfinished"
        return Response({"state": state, "reason": "", "photo": None})

    @extend_schema(responses={200: None})
    def head(self, request: Request, upload_id: UUID) -> HttpResponseBase:
        """How far the upload has come, in Upload-Offset."""
        upload = self.upload(upload_id)
        return Response(headers=_progress(upload, receiving.offset_of(upload)))

    @extend_schema(
        request={PIECE_TYPE: OpenApiTypes.BINARY},
        responses={204: None},
        parameters=[_header("Upload-Offset", int, "Where these bytes go."), IMPORT_HEADER],
    )
    def patch(self, request: Request, upload_id: UUID) -> Response:
        """Send more bytes. With the last of them the file is imported."""
        upload, batch = self.upload(upload_id), self.batch()
        if request.content_type != PIECE_TYPE:
            raise UnsupportedMediaType(request.content_type)
        if batch:
            batches.reopen(batch)
        offset = receiving.append(upload, self.number("Upload-Offset"), request.stream)
        if offset == upload.size:
            entry = receiving.conclude(upload, batch).entry
            # With no import to report in, a refusal must not pass for success.
            if batch is None and entry and entry.reason:
                raise ParseError(entry.reason)
        return Response(status=204, headers=_progress(upload, offset))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, upload_id: UUID) -> Response:
        """Give an upload up."""
        receiving.discard(self.upload(upload_id))
        return Response(status=204)
