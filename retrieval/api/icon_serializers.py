from typing import Any

from rest_framework import serializers

from common.serializers import Strict
from common.text import fold
from indexing.vocabulary import LABELS
from retrieval.discovery.runs import MAX_GROUPS
from retrieval.icons.crops import THINNEST
from retrieval.icons.icon_examples import MAX_EXAMPLES
from retrieval.scoring.layout import Box
from retrieval.search.query import BoxField

MAX_PARTS = 12


class NameField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=100, **options)

    def to_internal_value(self, data: Any) -> str:
        name = " ".join(super().to_internal_value(data).split())
        if not fold(name):
            raise serializers.ValidationError("An icon needs a name.")
        return name


class ConceptField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if (concept := super().to_internal_value(data).lower()) not in LABELS:
            raise serializers.ValidationError("There is no such concept. GET concepts lists them.")
        return concept


class BoxOnPhotoSerializer(Strict):
    photo = serializers.UUIDField()
    box = BoxField(help_text="On the photo as displayed.")

    def validate_box(self, box: Box) -> Box:
        left, top, right, bottom = box
        if min(right - left, bottom - top) < THINNEST:
            raise serializers.ValidationError("That box is too thin to learn from.")
        return box


class DrawnBoxSerializer(BoxOnPhotoSerializer):
    shows = serializers.BooleanField(default=True, help_text="False for: this is not it.")


class NewCorrectionSerializer(BoxOnPhotoSerializer):
    concept = ConceptField(help_text="What the box does not show.")


class IconNameSerializer(Strict):
    name = NameField()


class IconChangeSerializer(IconNameSerializer):
    shared = serializers.BooleanField(required=False, help_text="With the household.")
    parts = serializers.ListField(
        child=serializers.CharField(max_length=100),
        max_length=MAX_PARTS,
        required=False,
        help_text="Instead of examples: concepts, and ids of your icons, that add up to it.",
    )

    def validate_parts(self, parts: list[str]) -> list[str]:
        return list(dict.fromkeys(part.lower() for part in parts))

    def get_fields(self) -> dict[str, serializers.Field]:
        under = "A concept that then includes it, or empty."
        parent = ConceptField(required=False, allow_blank=True, help_text=under)
        return {**super().get_fields(), "parent": parent}


class NewIconSerializer(IconChangeSerializer):
    examples = DrawnBoxSerializer(many=True, required=False, max_length=MAX_EXAMPLES)  # type: ignore[call-arg]


class CropSerializer(serializers.Serializer):
    photo = serializers.UUIDField()
    box = BoxField()
    revision = serializers.IntegerField()
    width = serializers.IntegerField(help_text="Of the whole photo.")
    height = serializers.IntegerField()


class IconExampleSerializer(CropSerializer):
    id = serializers.UUIDField()
    shows = serializers.BooleanField()
    concept = serializers.CharField(help_text="What it corrects; empty for an icon's example.")


class DeletedPartSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()


class TaughtIconSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    parts = serializers.ListField(child=serializers.CharField())
    shared = serializers.BooleanField()
    owner = serializers.CharField()
    mine = serializers.BooleanField()
    boxes = serializers.IntegerField(help_text="Those that show it, on photos that you may see.")
    picture = CropSerializer(allow_null=True, help_text="The most typical of them.")
    progress = serializers.FloatField(help_text="1 when the library reflects all its boxes.")
    failed = serializers.BooleanField(help_text="Learning has stopped, until it is tried again.")
    notice = serializers.CharField(help_text="What it has lost, and why; usually empty.")
    deleted_parts = DeletedPartSerializer(many=True, help_text="Those that you can restore.")

    def get_fields(self) -> dict[str, serializers.Field]:
        return {**super().get_fields(), "parent": serializers.CharField()}


class DiscoveryChoiceSerializer(Strict):
    events = serializers.ListField(
        child=serializers.UUIDField(), max_length=MAX_GROUPS, required=False
    )
    albums = serializers.ListField(
        child=serializers.UUIDField(), max_length=MAX_GROUPS, required=False
    )


class DiscoveredPatternSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    group = serializers.CharField(help_text="The event or album of which it is typical.")
    icon = serializers.UUIDField(allow_null=True, help_text="Once it has been named.")
    patches = CropSerializer(many=True)


class DiscoverySerializer(serializers.Serializer):
    state = serializers.CharField(help_text="`none`, `working`, `done` or `failed`.")
    error = serializers.CharField(required=False, help_text="Why it failed.")
    patterns = DiscoveredPatternSerializer(many=True)
