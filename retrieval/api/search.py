from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import UserView, parse
from albums.tiles import TileSerializer
from retrieval.query import QuerySerializer
from retrieval.search import search


class ResultSerializer(TileSerializer):
    score = serializers.FloatField(allow_null=True, help_text="0 to 1; null if nothing is ranked.")


class ResultsSerializer(serializers.Serializer):
    results = ResultSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="The `cursor` of the next page.")


class SearchView(UserView):
    @extend_schema(request=QuerySerializer, responses=ResultsSerializer)
    def post(self, request: Request) -> Response:
        """Every key is optional and all combine. An empty body lists the timeline."""
        return Response(search(self.user, parse(QuerySerializer, request)))
