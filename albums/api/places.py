from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.places.counts import NAMES, list_places
from albums.places.gazetteer import gazetteer
from albums.places.map_clusters import cluster_photos, town_labels
from albums.timeline.filters import FiltersSerializer, filter_photos
from common.serializers import parse, parse_query
from common.views import UserView

WORLD = [-180.0, -90.0, 180.0, 90.0]
TOWNS_SUGGESTED = 8


class PlaceTextSerializer(serializers.Serializer):
    q = serializers.CharField(max_length=300, allow_blank=True, default="")


class PlaceSerializer(serializers.Serializer):
    place = serializers.CharField(help_text="The full name, for the `place` filter.")
    name = serializers.CharField()
    kind = serializers.ChoiceField(NAMES)
    count = serializers.IntegerField()
    cover = serializers.UUIDField()


class TownSerializer(serializers.Serializer):
    city = serializers.CharField()
    region = serializers.CharField()
    country = serializers.CharField()
    lat = serializers.FloatField()
    lon = serializers.FloatField()


class MapViewSerializer(FiltersSerializer):
    zoom = serializers.IntegerField(min_value=0, max_value=22, default=0)


class ClusterSerializer(serializers.Serializer):
    lat = serializers.FloatField()
    lon = serializers.FloatField()
    count = serializers.IntegerField()
    cover = serializers.UUIDField()
    bounds = serializers.ListField(child=serializers.FloatField())


class MapSerializer(serializers.Serializer):
    clusters = ClusterSerializer(many=True)
    towns = TownSerializer(many=True)
    tiles = serializers.CharField(help_text="The URL template of outside tiles, if any are set.")


class PlacesView(UserView):
    @extend_schema(parameters=[PlaceTextSerializer], responses=PlaceSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The towns, regions and countries of the photos that you may see."""
        text = parse_query(PlaceTextSerializer, request)["q"]
        return Response(list_places(self.user, text))


class TownsView(UserView):
    @extend_schema(parameters=[PlaceTextSerializer], responses=TownSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Towns anywhere in the world by the start of their name, for giving a photo a place."""
        towns = gazetteer().find(parse_query(PlaceTextSerializer, request)["q"], TOWNS_SUGGESTED)
        return Response(TownSerializer(towns, many=True).data)


class MapView(UserView):
    @extend_schema(request=MapViewSerializer, responses=MapSerializer)
    def post(self, request: Request) -> Response:
        """The photos within `bounds` as clusters that do not overlap at this zoom."""
        view = {"bounds": WORLD, **parse(MapViewSerializer, request)}
        bounds, zoom = view["bounds"], view["zoom"]
        # One query serves every view, so that panning reads no photo again.
        placed = filter_photos(self.user, view | {"bounds": WORLD})
        clusters = cluster_photos(placed, bounds, zoom)
        towns = [] if settings.MAP_TILES else town_labels(bounds, zoom)
        shown = {"clusters": clusters, "towns": towns, "tiles": settings.MAP_TILES}
        return Response(MapSerializer(shown).data)
