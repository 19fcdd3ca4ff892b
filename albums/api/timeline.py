from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.timeline.filters import FiltersSerializer, filter_photos
from albums.timeline.months import count_by_month
from common.serializers import parse
from common.views import UserView


class MonthSerializer(serializers.Serializer):
    month = serializers.CharField(help_text="Such as 2019-08.")
    count = serializers.IntegerField()


class TimelineSerializer(serializers.Serializer):
    months = MonthSerializer(many=True)


class TimelineView(UserView):
    @extend_schema(request=FiltersSerializer, responses=TimelineSerializer)
    def post(self, request: Request) -> Response:
        """How many photos each month holds, newest first."""
        photos = filter_photos(self.user, parse(FiltersSerializer, request))
        return Response({"months": count_by_month(photos)})
