from typing import cast
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import UserView, parse
from albums.models.album import Role
from albums.sharing.albums import album_for
from albums.sharing.api.albums import album_reply
from albums.sharing.api.shapes import AlbumSerializer, AlbumTextSerializer
from retrieval.query import QuerySerializer
from retrieval.saved.models import SavedSearch
from retrieval.saved.searches import save_search


class SavedSearchSerializer(AlbumTextSerializer):
    search = QuerySerializer(help_text="The body of `POST search`.")


class SaveSearchView(UserView):
    @extend_schema(request=SavedSearchSerializer, responses={201: AlbumSerializer})
    def post(self, request: Request) -> Response:
        """Make an album that holds whatever the search finds, now and later."""
        body = parse(SavedSearchSerializer, request)
        # It is kept as it was sent: the validated form is no longer JSON.
        body["search"] = cast(dict, request.data)["search"]
        return album_reply(self.user, save_search(self.user, **body), 201)


class AlbumSearchView(UserView):
    @extend_schema(responses=QuerySerializer)
    def get(self, request: Request, album_id: UUID) -> Response:
        """For the owner alone, since a search can name private photos, people and events."""
        album = album_for(self.user, album_id, Role.OWNER)
        return Response(get_object_or_404(SavedSearch, album=album).body)
