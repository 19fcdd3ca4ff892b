from typing import cast
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from albums.api.album_serializers import AlbumSerializer, AlbumTextSerializer, photo_ids
from albums.api.albums import album_reply
from common.serializers import Strict, parse
from common.views import UserView
from retrieval.api.search import SearchNamesSerializer
from retrieval.saved.dependents import dependents
from retrieval.saved.remains import remains_of
from retrieval.saved.searches import describe_search, edit_search, save_search, search_of
from retrieval.search.query import QuerySerializer


class SavedSearchSerializer(AlbumTextSerializer):
    search = QuerySerializer(help_text="The body of `POST search`.")


class SavedSearchStateSerializer(SearchNamesSerializer):
    state = serializers.CharField(help_text="`running`, `incomplete` or `paused`.")


class DeletionSerializer(Strict):
    photos = photo_ids(required=False)
    trash = serializers.BooleanField(required=False, help_text="All the photos in your trash.")
    icon = serializers.UUIDField(required=False)
    event = serializers.UUIDField(required=False)
    album = serializers.UUIDField(required=False)


class DependentSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()


class DependentsSerializer(serializers.Serializer):
    searches = DependentSerializer(many=True, help_text="Albums whose search names one of them.")
    icons = DependentSerializer(many=True, help_text="They would lose a part, or their last box.")
    events = DependentSerializer(many=True, help_text="They would lose their last example.")


class SaveSearchView(UserView):
    @extend_schema(request=SavedSearchSerializer, responses={201: AlbumSerializer})
    def post(self, request: Request) -> Response:
        """Make an album that holds whatever the search finds, now and later."""
        body = parse(SavedSearchSerializer, request)
        # It is kept as it was sent: the validated form is no longer JSON.
        body["search"] = cast(dict, request.data)["search"]
        return album_reply(self.user, save_search(self.user, **body), 201)


class AlbumSearchView(UserView):
    parser_classes = [JSONParser]

    @extend_schema(responses=QuerySerializer)
    def get(self, request: Request, album_id: UUID) -> Response:
        """For the album's owner. People and photos that were merged are named as they are now."""
        (remains,) = remains_of(self.user, [search_of(self.user, album_id)])
        return Response(remains.whole)

    @extend_schema(request=QuerySerializer, responses=QuerySerializer)
    def put(self, request: Request, album_id: UUID) -> Response:
        """Replace the search. New matches wait for approval, as all matches do."""
        parse(QuerySerializer, request)
        edit_search(self.user, album_id, cast(dict, request.data))
        return self.get(request, album_id)


class AlbumSearchStateView(UserView):
    @extend_schema(responses=SavedSearchStateSerializer)
    def get(self, request: Request, album_id: UUID) -> Response:
        """For the album's owner: what its search has lost, and what is left."""
        return Response(describe_search(search_of(self.user, album_id)))


class DependentsView(UserView):
    @extend_schema(request=DeletionSerializer, responses=DependentsSerializer)
    def post(self, request: Request) -> Response:
        """What of yours would miss these things if they were deleted. It deletes nothing."""
        return Response(dependents(self.user, **parse(DeletionSerializer, request)))
