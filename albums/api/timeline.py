from django.db.models import CharField, Count
from django.db.models.functions import Cast, Substr
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import UserView, parse
from albums.filters import FiltersSerializer, filter_photos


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
        # TruncMonth would call back into Python for every row on SQLite.
        month = Substr(Cast("timeline_at", CharField()), 1, 7)
        months = photos.values(month=month).annotate(count=Count("*")).order_by("-month")
        return Response({"months": list(months)})
