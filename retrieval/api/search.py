from pathlib import Path
from typing import cast
from uuid import UUID

from django.utils.decorators import method_decorator
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from albums.media.types import UnreadableMedia
from albums.photos.tiles import TileSerializer
from common.search_priority import going_first
from common.serializers import Strict, parse
from common.views import UserView
from retrieval.memory.example_pictures import describe_picture
from retrieval.search import references
from retrieval.search.explanation import explain, photo_layout
from retrieval.search.missing_notices import describe_names
from retrieval.search.query import MAX_TEXT, BoxField, QuerySerializer
from retrieval.search.reference_states import State
from retrieval.search.running import search
from retrieval.search.suggestions import KINDS, suggest, warm_up

MAX_PICTURE_MB = 500


class ResultSerializer(TileSerializer):
    score = serializers.FloatField(allow_null=True, help_text="0 to 1; null if nothing is ranked.")


class ResultsSerializer(serializers.Serializer):
    results = ResultSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="The `cursor` of the next page.")
    notice = serializers.CharField(required=False, help_text="What could not be searched, and why.")


@method_decorator(going_first(), "dispatch")
class SearchView(UserView):
    @extend_schema(request=QuerySerializer, responses=ResultsSerializer)
    def post(self, request: Request) -> Response:
        """Every key is optional and all combine. An empty body lists the timeline."""
        return Response(search(self.user, parse(QuerySerializer, request)))


class NamedSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(references.KINDS)}.")
    id = serializers.CharField()
    name = serializers.CharField(help_text="Empty for a photo, and for what you may not know.")
    state = serializers.CharField(help_text=f"One of {', '.join(State)}.")


class SearchNamesSerializer(serializers.Serializer):
    names = NamedSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField(), help_text="What is missing.")
    left = QuerySerializer(help_text="The search without that.")


class SearchNamesView(UserView):
    parser_classes = [JSONParser]

    @extend_schema(request=QuerySerializer, responses=SearchNamesSerializer)
    def post(self, request: Request) -> Response:
        """What the ids in a search stand for, and which of them are missing."""
        parse(QuerySerializer, request)
        return Response(describe_names(self.user, cast(dict, request.data)))


class TypedSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=MAX_TEXT, allow_blank=True, default="")


class SearchSuggestionSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(KINDS)
    text = serializers.CharField()
    id = serializers.UUIDField(allow_null=True, help_text="Of an event, a person or an album.")


class SuggestionsView(UserView):
    @extend_schema(parameters=[TypedSerializer], responses=SearchSuggestionSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Up to ten completions of what has been typed."""
        typed = TypedSerializer(data=request.query_params)
        typed.is_valid(raise_exception=True)
        return Response(suggest(self.user, typed.validated_data["text"]))


class WarmUpView(UserView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Load the text model now, so that a search by words need not wait for it."""
        warm_up(self.user)
        return Response(status=204)


class PictureFileSerializer(Strict):
    file = serializers.FileField(allow_empty_file=True)


class PictureTokenSerializer(serializers.Serializer):
    picture = serializers.CharField(help_text="For the `picture` key of a search.")


class PictureView(UserView):
    parser_classes = [MultiPartParser]

    def perform_authentication(self, request: Request) -> None:
        # The CSRF check reads the body, so an oversized one must be refused before it.
        if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_PICTURE_MB * 2**20:
            raise UnreadableMedia(f"A picture to search by has at most {MAX_PICTURE_MB} MB.")
        super().perform_authentication(request)

    @extend_schema(request=PictureFileSerializer, responses=PictureTokenSerializer)
    def post(self, request: Request) -> Response:
        """Describe a picture from outside the library as an example. The picture is not kept."""
        with parse(PictureFileSerializer, request)["file"] as file:
            return Response({"picture": describe_picture(Path(file.temporary_file_path()))})


class SegmentSerializer(serializers.Serializer):
    concept = serializers.CharField()
    box = BoxField()
    size = serializers.FloatField(help_text="Its share of the photo.")
    certainty = serializers.FloatField()


class PhotoLayoutView(UserView):
    @extend_schema(responses=SegmentSerializer(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """What was detected where."""
        return Response(photo_layout(self.user, id))


class PartTruthSerializer(serializers.Serializer):
    key = serializers.ChoiceField(["layout", "text", "event", "examples", "region"])
    truth = serializers.FloatField()


class TermTruthSerializer(serializers.Serializer):
    truth = serializers.FloatField(help_text="After negation.")
    cells = serializers.ListField(
        child=serializers.ListField(child=serializers.FloatField()),
        help_text="7 rows of 7: where the photo shows the term's subject.",
    )


class ExplanationSerializer(serializers.Serializer):
    score = serializers.FloatField(allow_null=True)
    parts = PartTruthSerializer(many=True)
    layout = serializers.ListField(
        child=TermTruthSerializer(many=True), help_text="In the shape of the query's layout."
    )
    mentioned = serializers.BooleanField(help_text="Whether its annotations hold the text.")
    segments = SegmentSerializer(many=True)


class ExplanationView(UserView):
    @extend_schema(request=QuerySerializer, responses=ExplanationSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """How true each part and term of a search is of one photo."""
        return Response(explain(self.user, id, parse(QuerySerializer, request)))
