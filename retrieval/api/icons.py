from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from albums.api.edits import undoable
from common.serializers import parse
from common.views import UserView
from retrieval.api.icon_serializers import (
    DiscoveryChoiceSerializer,
    DiscoverySerializer,
    DrawnBoxSerializer,
    IconChangeSerializer,
    IconExampleSerializer,
    IconNameSerializer,
    NewCorrectionSerializer,
    NewIconSerializer,
    TaughtIconSerializer,
)
from retrieval.discovery import runs
from retrieval.icons import icon_examples
from retrieval.icons.available_icons import AvailableIcons, describe
from retrieval.icons.crops import crop
from retrieval.icons.models import Example, Icon


def _icon(user: User, icon: Icon, status: int = 200) -> Response:
    return Response(describe(user, [icon])[0], status)


def _example(example: Example) -> dict[str, Any]:
    said = {"id": example.id, "shows": example.shows, "concept": example.icon.corrects}
    return crop(example.box, example.photo) | said


class IconsView(UserView):
    @extend_schema(responses=TaughtIconSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your taught icons, and those that your household shares."""
        return Response(describe(self.user, list(AvailableIcons(self.user))))

    @extend_schema(request=NewIconSerializer, responses={201: TaughtIconSerializer})
    def post(self, request: Request) -> Response:
        """Teach an icon. It covers the whole library once its `progress` is 1."""
        icon = icon_examples.create_icon(self.user, **parse(NewIconSerializer, request))
        return _icon(self.user, icon, 201)


class IconView(UserView):
    @extend_schema(request=IconChangeSerializer, responses=TaughtIconSerializer)
    def patch(self, request: Request, icon_id: UUID) -> Response:
        """Rename, move or share an icon of yours."""
        changes = parse(IconChangeSerializer, request, partial=True)
        return _icon(self.user, icon_examples.change_icon(self.user, icon_id, **changes))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, icon_id: UUID) -> Response:
        """It can be restored for 30 days."""
        icon_examples.delete_icon(self.user, icon_id)
        return Response(status=204)


class RestoreIconView(UserView):
    @extend_schema(request=None, responses=TaughtIconSerializer)
    def post(self, request: Request, icon_id: UUID) -> Response:
        """Bring back an icon that you deleted."""
        return _icon(self.user, icon_examples.restore_icon(self.user, icon_id))


class ExamplesView(UserView):
    @extend_schema(responses=IconExampleSerializer(many=True))
    def get(self, request: Request, icon_id: UUID) -> Response:
        """The boxes that an icon learns from, on photos that you can see."""
        examples = icon_examples.examples_of(self.user, [AvailableIcons(self.user).own(icon_id)])
        return Response([_example(example) for example in examples])

    @extend_schema(request=DrawnBoxSerializer, responses={201: IconExampleSerializer})
    def post(self, request: Request, icon_id: UUID) -> Response:
        """Say that a box shows the icon, or that it does not."""
        example, edit = icon_examples.add_example(
            self.user, icon_id, parse(DrawnBoxSerializer, request)
        )
        return undoable(edit, _example(example), 201)


class ExampleView(UserView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, example_id: UUID) -> Response:
        """Take back an icon's example, or a correction."""
        return undoable(icon_examples.remove_example(self.user, example_id))


class CorrectionsView(UserView):
    @extend_schema(responses=IconExampleSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your corrections of the built-in icons."""
        examples = icon_examples.examples_of(self.user, AvailableIcons(self.user).corrections)
        return Response([_example(example) for example in examples])

    @extend_schema(request=NewCorrectionSerializer, responses={201: IconExampleSerializer})
    def post(self, request: Request) -> Response:
        """Say that a box does not show a concept. Only your own results change."""
        example, edit = icon_examples.correct(self.user, **parse(NewCorrectionSerializer, request))
        return undoable(edit, _example(example), 201)


class DiscoveryView(UserView):
    @extend_schema(responses=DiscoverySerializer)
    def get(self, request: Request) -> Response:
        """Your latest discovery."""
        return Response(runs.describe_discovery(self.user))

    @extend_schema(request=DiscoveryChoiceSerializer, responses={202: DiscoverySerializer})
    def post(self, request: Request) -> Response:
        """Look for the patterns that set some events or albums apart."""
        runs.start_discovery(self.user, **parse(DiscoveryChoiceSerializer, request))
        return Response(runs.describe_discovery(self.user), 202)


class NamePatternView(UserView):
    @extend_schema(request=IconNameSerializer, responses={201: TaughtIconSerializer})
    def post(self, request: Request, pattern_id: UUID) -> Response:
        """Make an icon of a discovered pattern."""
        icon = runs.name_pattern(self.user, pattern_id, **parse(IconNameSerializer, request))
        return _icon(self.user, icon, 201)
