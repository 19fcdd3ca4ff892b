from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.api.fields import LocalTimeField
from albums.photos.tiles import TileSerializer
from common.serializers import parse_query
from common.views import UserView
from retrieval.moments import summaries
from retrieval.search.paging import Pager


class MomentsPageSerializer(serializers.Serializer):
    before = LocalTimeField(required=False, help_text="The `next` of the page before.")
    limit = serializers.IntegerField(min_value=1, max_value=50, default=12)


class MomentSpanSerializer(serializers.Serializer):
    start = LocalTimeField()
    end = LocalTimeField()


class FollowedSpanSerializer(MomentSpanSerializer):
    follow = serializers.ListField(
        child=serializers.UUIDField(),
        max_length=50,
        required=False,
        help_text="Photos that were in it. If they have been re-dated, it moves with them.",
    )


class MomentPhotosPageSerializer(MomentSpanSerializer):
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=100)
    cursor = serializers.CharField(max_length=300, required=False)


class TodaySerializer(serializers.Serializer):
    day = serializers.DateField(help_text="Today, where the viewer is.")


class MomentSerializer(MomentSpanSerializer):
    title = serializers.CharField(allow_null=True, help_text="From its event and its place.")
    count = serializers.IntegerField()
    ends = serializers.ListField(
        child=serializers.UUIDField(), help_text="Its first and last photo."
    )
    highlights = TileSerializer(many=True, help_text="The best first.")


class MomentsSerializer(serializers.Serializer):
    results = MomentSerializer(many=True)
    next = LocalTimeField(allow_null=True)


class MomentPhotosSerializer(serializers.Serializer):
    results = TileSerializer(many=True)
    next = serializers.CharField(allow_null=True)


class MomentsView(UserView):
    @extend_schema(parameters=[MomentsPageSerializer], responses=MomentsSerializer)
    def get(self, request: Request) -> Response:
        """The timeline split by time, place and content, newest first."""
        page = parse_query(MomentsPageSerializer, request)
        return Response(summaries.list_moments(self.user, **page))


class MomentView(UserView):
    @extend_schema(parameters=[FollowedSpanSerializer], responses=MomentSerializer)
    def get(self, request: Request) -> Response:
        """The title and highlights of any span of time."""
        span = parse_query(FollowedSpanSerializer, request)
        return Response(summaries.describe_moment(self.user, **span))


class MomentPhotosView(UserView):
    @extend_schema(parameters=[MomentPhotosPageSerializer], responses=MomentPhotosSerializer)
    def get(self, request: Request) -> Response:
        """The photos of a span of time, newest first."""
        page = parse_query(MomentPhotosPageSerializer, request)
        photos = summaries.photos_between(self.user, page["start"], page["end"])
        return Response(Pager(self.user, photos, page["limit"], page.get("cursor")).by_date())


class OnThisDayView(UserView):
    @extend_schema(parameters=[TodaySerializer], responses=MomentSerializer(many=True))
    def get(self, request: Request) -> Response:
        """This day in earlier years."""
        return Response(summaries.on_this_day(self.user, **parse_query(TodaySerializer, request)))
