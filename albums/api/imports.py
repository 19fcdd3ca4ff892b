from datetime import datetime
from itertools import zip_longest
from pathlib import Path
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from albums.api.request_bodies import check_length
from albums.importing import batches, privacy, receiving, reports
from albums.importing.ingest import add_photo, check_size, storable
from albums.importing.models import Entry, Import
from albums.models import Held
from albums.photos.details import PhotoSerializer, photo_details
from albums.photos.tiles import TileSerializer, tiles
from albums.storage import Incoming
from albums.visibility import ON_SHOW, own_photos
from common.search_priority import give_way
from common.serializers import Strict, parse
from common.views import UserView


class WallClockField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        return value.replace(tzinfo=None)


def path_field(**options: Any) -> serializers.CharField:
    about = "The file's name after its folders, as in `Trip/a.jpg`."
    return serializers.CharField(max_length=2000, help_text=about, **options)


class UploadSerializer(Strict):
    file = serializers.FileField(allow_empty_file=True)
    modified = WallClockField(required=False, help_text="The file's local time, if it has no date.")


class ImportFileSerializer(UploadSerializer):
    path = path_field(required=False)


class BundleSerializer(Strict):
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), allow_empty=False
    )
    path = serializers.ListField(child=path_field(), required=False)
    modified = serializers.ListField(child=WallClockField(), required=False)

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        for key, values in body.items():
            if len(values) != len(body["file"]):
                raise serializers.ValidationError({key: "Give one for each file, or none."})
        return body


class OutcomeSerializer(serializers.Serializer):
    state = serializers.ChoiceField([*Entry.State.values, "archive", "unfinished"])
    reason = serializers.CharField()
    restored = serializers.BooleanField(default=False, help_text="It is back from the trash.")
    photo = TileSerializer(allow_null=True)


class NewImportSerializer(Strict):
    name = serializers.CharField(max_length=200, default="Upload")


class FinishImportSerializer(Strict):
    albums = serializers.BooleanField(default=False, help_text="Make an album of each folder.")
    cut_off = serializers.BooleanField(default=False, help_text="Some files were never sent.")


class ImportSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    state = serializers.ChoiceField(Import.State.values)
    error = serializers.CharField(help_text="Why it stopped, or is not whole.")
    started_at = serializers.DateTimeField()
    files_left = serializers.IntegerField(help_text="Still to be taken out of archives.")
    added = serializers.IntegerField()
    already_there = serializers.IntegerField()
    skipped = serializers.IntegerField()
    failed = serializers.IntegerField()
    restored = serializers.IntegerField(help_text="Of `already_there`, back from the trash.")
    hidden = serializers.IntegerField(help_text="Hidden, as they were where they came from.")
    trashed = serializers.IntegerField(help_text="In the trash, as they were where they came from.")
    held = serializers.IntegerField(help_text="Seen by you alone until their sidecars come.")


class ImportProblemSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    path = serializers.CharField()
    state = serializers.CharField()
    reason = serializers.CharField()


class ProblemsQuery(serializers.Serializer):
    state = serializers.ChoiceField(list(reports.LISTS))
    after = serializers.IntegerField(default=0, min_value=0, max_value=2**62)


class HeldQuery(serializers.Serializer):
    photo = serializers.UUIDField(required=False, help_text="This one alone.")


class HeldSerializer(serializers.Serializer):
    count = serializers.IntegerField()


def outcomes(user: User, entries: list[Entry]) -> list[dict[str, Any]]:
    photos = own_photos(user).filter(id__in=[e.photo_id for e in entries if e.photo_id])
    by_id = {tile["id"]: tile for tile in tiles(photos, user)}
    return [
        {"state": entry.state, "reason": reports.reason_of(entry), "restored": entry.restored}
        | {"photo": by_id.get(entry.photo_id)}
        for entry in entries
    ]


def _receive(batch: Import, file: Any, path: str | None, modified: datetime | None) -> Entry:
    stored = Path(file.temporary_file_path())
    return receiving.receive_file(batch, path or file.name, stored, modified)


def _reports(imports: list[Import]) -> Any:
    counts, stops = reports.counts(imports), batches.stops(imports)
    told = [vars(batch) | counts[batch.id] | stops.get(batch.id, {}) for batch in imports]
    return ImportSerializer(told, many=True).data


class FileView(UserView):
    parser_classes = [MultiPartParser]

    def perform_authentication(self, request: Request) -> None:
        give_way()
        # The CSRF check reads the body, so an oversized one must be refused before it.
        check_length(request, check_size)
        super().perform_authentication(request)


class UploadView(FileView):
    @extend_schema(request=UploadSerializer, responses={201: PhotoSerializer, 200: PhotoSerializer})
    def post(self, request: Request) -> Response:
        """Add a photo. Content that you already have is answered with that photo and a 200."""
        body = parse(UploadSerializer, request)
        incoming = Incoming.at(Path(body["file"].temporary_file_path()))
        photo, new = add_photo(self.user, incoming, body["file"].name, body.get("modified"))
        return Response(photo_details(self.user, photo.id), 201 if new else 200)


class ImportsView(UserView):
    @extend_schema(operation_id="imports_list", responses=ImportSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your 50 latest imports."""
        return Response(_reports(list(self.user.imports.order_by("-started_at")[:50])))

    @extend_schema(request=NewImportSerializer, responses={201: ImportSerializer})
    def post(self, request: Request) -> Response:
        """Begin an import: files that belong together, such as photos and their sidecars."""
        batch = self.user.imports.create(name=storable(parse(NewImportSerializer, request)["name"]))
        return Response(_reports([batch])[0], 201)


class ImportView(UserView):
    @extend_schema(responses=ImportSerializer)
    def get(self, request: Request, import_id: UUID) -> Response:
        """An import's progress and counts."""
        return Response(_reports([get_object_or_404(self.user.imports, id=import_id)])[0])


class ImportFilesView(FileView):
    @extend_schema(request=ImportFileSerializer, responses=OutcomeSerializer)
    def post(self, request: Request, import_id: UUID) -> Response:
        """Add a photo, video or sidecar. Archives and large files go by `POST uploads`."""
        batch = get_object_or_404(self.user.imports, id=import_id)
        body = parse(ImportFileSerializer, request)
        entry = _receive(batch, body["file"], body.get("path"), body.get("modified"))
        return Response(outcomes(self.user, [entry])[0])


class ImportBundlesView(FileView):
    @extend_schema(request=BundleSerializer, responses=OutcomeSerializer(many=True))
    def post(self, request: Request, import_id: UUID) -> Response:
        """Add up to 100 files at once, by repeating the fields. The outcomes keep their order."""
        batch = get_object_or_404(self.user.imports, id=import_id)
        body = parse(BundleSerializer, request)
        parts = zip_longest(body["file"], body.get("path", []), body.get("modified", []))
        return Response(outcomes(self.user, [_receive(batch, *part) for part in parts]))


class FinishImportView(UserView):
    @extend_schema(request=FinishImportSerializer, responses=ImportSerializer)
    def post(self, request: Request, import_id: UUID) -> Response:
        """Unpack archives, attach sidecars and fill albums. Also restarts a stopped import."""
        batch = get_object_or_404(self.user.imports, id=import_id)
        body = parse(FinishImportSerializer, request)
        if body["albums"]:
            self.user.imports.filter(id=batch.id).update(folders_as_albums=True)
        batches.close(batch, body["cut_off"])
        batch.refresh_from_db()
        return Response(_reports([batch])[0])


class ImportProblemsView(UserView):
    @extend_schema(parameters=[ProblemsQuery], responses=ImportProblemSerializer(many=True))
    def get(self, request: Request, import_id: UUID) -> Response:
        """Files of one `state` with their reasons, 200 at a time, after the id `after`."""
        batch = get_object_or_404(self.user.imports, id=import_id)
        query = ProblemsQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        wanted = query.validated_data
        return Response(reports.listed(batch, wanted["state"], wanted["after"]))


class HeldView(UserView):
    @extend_schema(parameters=[HeldQuery], responses=HeldSerializer)
    def get(self, request: Request) -> Response:
        """How many of your photos nobody else can see, because their sidecars have not come."""
        return Response({"count": self._holds(request).count()})

    @extend_schema(parameters=[HeldQuery], responses={204: None})
    def delete(self, request: Request) -> Response:
        """Stop waiting for their sidecars, and share them as your other photos are shared."""
        privacy.release(self._holds(request))
        return Response(status=204)

    def _holds(self, request: Request) -> QuerySet[Held]:
        query = HeldQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        return privacy.waiting_for_owner(self.user).filter(**query.validated_data)


class ImportPhotosView(UserView):
    @extend_schema(responses=TileSerializer(many=True))
    def get(self, request: Request, import_id: UUID) -> Response:
        """An import's photos, new or already there, but for those hidden or in the trash."""
        batch = get_object_or_404(self.user.imports, id=import_id)
        photos = own_photos(self.user).filter(ON_SHOW, id__in=batch.entries.values("photo"))
        return Response(list(tiles(photos, self.user)))
