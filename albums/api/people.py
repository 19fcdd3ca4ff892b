from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.api.edits import EditMadeSerializer, edit_made
from albums.api.fields import NameField
from albums.people import names
from common.serializers import Strict, parse
from common.views import UserView


class PortraitSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    revision = serializers.IntegerField()
    width = serializers.IntegerField()
    height = serializers.IntegerField()


class PersonSerializer(serializers.Serializer):
    id = serializers.UUIDField(help_text="For the `people` filter.")
    name = serializers.CharField()
    count = serializers.IntegerField(help_text="Of the photos that you may see.")
    mine = serializers.BooleanField(help_text="Tagged by you, so yours to rename and merge.")
    cover = PortraitSerializer(allow_null=True)
    box = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="The face on the cover."
    )


class PersonNameSerializer(Strict):
    name = NameField()


class PersonMergeSerializer(Strict):
    into = serializers.UUIDField()


class PeopleView(UserView):
    @extend_schema(responses=PersonSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Everyone tagged on the photos that you may see, those with the most photos first."""
        return Response(PersonSerializer(names.list_people(self.user), many=True).data)


class PersonView(UserView):
    @extend_schema(responses=PersonSerializer)
    def get(self, request: Request, person_id: UUID) -> Response:
        """One person, with a cover and the number of photos that you may see."""
        return Response(PersonSerializer(names.describe_person(self.user, person_id)).data)

    @extend_schema(request=PersonNameSerializer, responses=PersonSerializer)
    def patch(self, request: Request, person_id: UUID) -> Response:
        """Rename someone on all of your photos."""
        names.rename_person(self.user, person_id, parse(PersonNameSerializer, request)["name"])
        return self.get(request, person_id)


class PersonMergeView(UserView):
    @extend_schema(request=PersonMergeSerializer, responses=EditMadeSerializer)
    def post(self, request: Request, person_id: UUID) -> Response:
        """Tag your photos of this person as photos of another instead."""
        into = parse(PersonMergeSerializer, request)["into"]
        return edit_made(names.merge_people(self.user, person_id, into))
