from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.api.album_serializers import PageRequestSerializer, TilePageSerializer, tile_page
from albums.photos.tiles import TileSerializer
from albums.sharing import news
from common.serializers import parse_query
from common.views import UserView


class NewsItemSerializer(serializers.Serializer):
    username = serializers.CharField()
    text = serializers.CharField(allow_null=True, help_text="A comment, or null for a like.")
    photo = TileSerializer()
    at = serializers.DateTimeField()
    new = serializers.BooleanField()


class GuestUploadsSerializer(serializers.Serializer):
    album = serializers.UUIDField()
    name = serializers.CharField()
    waiting = serializers.IntegerField(help_text="For your approval.")
    new = serializers.IntegerField(help_text="Those of them that came since you last looked.")
    latest = serializers.DateTimeField()


class NewsSerializer(serializers.Serializer):
    seen_at = serializers.DateTimeField(allow_null=True, help_text="When you last looked.")
    photos = serializers.IntegerField(help_text="How many have been shared with you since.")
    reactions = NewsItemSerializer(many=True, help_text="The latest comments and likes.")
    uploads = GuestUploadsSerializer(many=True, help_text="What guests sent, by album.")
    unapproved = serializers.IntegerField(help_text="How many `guest-photos` there are.")


class NewsView(UserView):
    @extend_schema(responses=NewsSerializer)
    def get(self, request: Request) -> Response:
        """What relatives have shared, said and liked, and guests sent, since you last looked."""
        return Response(news.news_for(self.user))

    @extend_schema(request=None, responses=NewsSerializer)
    def post(self, request: Request) -> Response:
        """The same, and it all counts as seen from now on."""
        now, found = timezone.now(), news.news_for(self.user)
        news.mark_news_seen(self.user, now)
        return Response(found)


class NewsPageRequestSerializer(PageRequestSerializer):
    since = serializers.DateTimeField(required=False, help_text="Such as `seen_at`.")


class NewPhotosView(UserView):
    @extend_schema(parameters=[NewsPageRequestSerializer], responses=TilePageSerializer)
    def get(self, request: Request) -> Response:
        """The photos that relatives have shared with you, the latest to arrive first."""
        page = parse_query(NewsPageRequestSerializer, request)
        photos = news.shared_since(self.user, page.pop("since", None))
        return tile_page(photos.order_by("-added_at", "id"), self.user, **page)
