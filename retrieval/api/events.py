from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.api.edits import undoable
from albums.photos.tiles import TileSerializer
from common.serializers import Strict, parse
from common.views import UserView
from retrieval.events import explore
from retrieval.events.condition import event_notice
from retrieval.events.labels import MAX_NAME, answer, clean_name
from retrieval.events.teaching import create_event
from retrieval.events.tree import EventTree, delete_event, restore_event, save_event

MAX_LABELS_AT_ONCE = 20_000
QUESTIONS = 24


def _photo_ids(help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.UUIDField(),
        max_length=MAX_LABELS_AT_ONCE,
        required=False,
        help_text=help_text,
    )


class EventSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    parent = serializers.UUIDField(allow_null=True)  # type: ignore[assignment]
    built_in = serializers.BooleanField()
    category = serializers.BooleanField(help_text="In the tree of categories, not that of events.")
    shared = serializers.BooleanField(help_text="Whether it, or an event above it, is shared.")
    owner = serializers.CharField(help_text="A user name.")
    mine = serializers.BooleanField()
    confirmed = serializers.IntegerField(help_text="How many photos you have said belong to it.")
    rejected = serializers.IntegerField(help_text="How many you have said do not.")


class EventChangeSerializer(Strict):
    name = serializers.CharField(max_length=MAX_NAME)
    parent = serializers.UUIDField(allow_null=True, required=False)  # type: ignore[assignment]
    shared = serializers.BooleanField(required=False, help_text="Lets your household use it.")

    def validate_name(self, name: str) -> str:
        return clean_name(name)


class NewEventSerializer(EventChangeSerializer):
    examples = _photo_ids("Photos that belong to it. About ten teach it well.")


class AnswersSerializer(Strict):
    confirm = _photo_ids("These belong to the event.")
    reject = _photo_ids("These do not.")
    clear = _photo_ids("Take back what you said of these.")

    def validate(self, attrs: dict[str, list[UUID]]) -> dict[str, list[UUID]]:
        answers = [set(ids) for ids in attrs.values()]
        if len(set().union(*answers)) < sum(map(len, answers)):
            raise serializers.ValidationError("A photo can have only one answer.")
        return attrs


class LabelledSerializer(serializers.Serializer):
    confirmed = TileSerializer(many=True)
    rejected = TileSerializer(many=True)


class LearnedSerializer(serializers.Serializer):
    phrases = serializers.ListField(child=serializers.CharField())
    notice = serializers.CharField(help_text="What has become of its examples; usually empty.")


class ExploredEventSerializer(EventSerializer):
    count = serializers.IntegerField()
    cover = TileSerializer(allow_null=True)


class ExploreSerializer(serializers.Serializer):
    events = ExploredEventSerializer(many=True)
    notice = serializers.CharField(help_text="Why names find nothing yet; usually empty.")


class _EventsBase(UserView):
    def reply(self, event_id: UUID, status: int = 200) -> Response:
        tree = EventTree(self.user)
        return Response(explore.described(tree, [tree.get(event_id)])[0], status)


class EventsView(_EventsBase):
    @extend_schema(responses=EventSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your events, the built-in ones included, and those that your household shares."""
        tree = EventTree(self.user)
        return Response(explore.described(tree, list(tree)))

    @extend_schema(request=NewEventSerializer, responses={201: EventSerializer})
    def post(self, request: Request) -> Response:
        """Make an event, even if another has its name. It can be searched at once."""
        return self.reply(create_event(self.user, **parse(NewEventSerializer, request)).id, 201)


class EventView(_EventsBase):
    @extend_schema(responses=EventSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        """One event of yours, or one that your household shares."""
        return self.reply(event_id)

    @extend_schema(request=EventChangeSerializer, responses=EventSerializer)
    def patch(self, request: Request, event_id: UUID) -> Response:
        """Rename, move or share an event of yours."""
        save_event(self.user, event_id, **parse(EventChangeSerializer, request, partial=True))
        return self.reply(event_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event_id: UUID) -> Response:
        """The events under it move up a level. No photo is deleted."""
        delete_event(self.user, event_id)
        return Response(status=204)


class RestoreEventView(_EventsBase):
    @extend_schema(request=None, responses=EventSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        """Bring back an event that was deleted within 30 days, with its labels and sub-events."""
        restore_event(self.user, event_id)
        return self.reply(event_id)


class LabelsView(_EventsBase):
    @extend_schema(responses=LabelledSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        """Your latest 500 answers of each kind."""
        return Response(explore.labelled(self.user, event_id))

    @extend_schema(request=AnswersSerializer, responses=EventSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        """Teach an event. On a relative's event, your answers change only your own results."""
        edit = answer(self.user, event_id, **parse(AnswersSerializer, request))
        return undoable(edit, self.reply(event_id).data, 200)


class QuestionsView(UserView):
    @extend_schema(responses=TileSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        """The photos that are most worth confirming or rejecting next."""
        return Response(explore.questions(self.user, event_id, QUESTIONS))


class LearnedView(UserView):
    @extend_schema(responses=LearnedSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        """What the event's photos have in common, in words."""
        phrases = explore.learned(self.user, event_id)
        return Response({"phrases": phrases, "notice": event_notice(self.user, event_id)})


class ExploreView(UserView):
    @extend_schema(responses=ExploreSerializer)
    def get(self, request: Request) -> Response:
        """Every event, with a count and a cover."""
        return Response(explore.explore(self.user))
