from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.jobs.workers import worker_is_running
from albums.timeline.months import count_photos
from albums.visibility import listed_photos
from common.views import UserView
from indexing.models import ModelStatus
from indexing.pipeline import INDEX, model_is_ready
from indexing.stored_rows import current_version
from indexing.vocabulary import CONCEPTS, LABELS, PARENTS


class ModelStatusSerializer(serializers.Serializer):
    state = serializers.ChoiceField(ModelStatus.State.values)
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    message = serializers.CharField()


class StatusSerializer(serializers.Serializer):
    photos = serializers.IntegerField()
    waiting = serializers.IntegerField(help_text="Your photos that are not searchable yet.")
    failed = serializers.IntegerField(help_text="Your photos that could not be indexed.")
    offline = serializers.IntegerField(help_text="Your photos whose indexing waits for their file.")
    worker_running = serializers.BooleanField()
    words = serializers.BooleanField(help_text="Whether the feature extractor knows words.")
    model = ModelStatusSerializer()


class ConceptSerializer(serializers.Serializer):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]


class ParentConceptSerializer(ConceptSerializer):
    children = ConceptSerializer(many=True)


def _model_status() -> ModelStatus:
    if model_is_ready():
        return ModelStatus(state=ModelStatus.State.READY)
    return ModelStatus.objects.exclude(state=ModelStatus.State.READY).first() or ModelStatus()


class StatusView(UserView):
    @extend_schema(responses=StatusSerializer)
    def get(self, request: Request) -> Response:
        """How far the model's download and the indexing of your photos have come."""
        jobs = INDEX.jobs().filter(photo__owner=self.user)
        status = {
            "photos": count_photos(listed_photos(self.user)),
            "waiting": jobs.waiting().count(),
            "failed": jobs.failed().count(),
            "offline": jobs.offline().count(),
            "worker_running": worker_is_running(),
            "words": current_version().knows_words,
            "model": _model_status(),
        }
        return Response(StatusSerializer(status).data)


class ConceptsView(UserView):
    @extend_schema(responses=ParentConceptSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The icons that a layout can use."""

        def described(name: str) -> dict[str, object]:
            return {"name": name, "label": LABELS[name]}

        return Response(
            [
                described(parent)
                | {"children": [described(c) for c in CONCEPTS if c.startswith(f"{parent}/")]}
                for parent in PARENTS
            ]
        )
