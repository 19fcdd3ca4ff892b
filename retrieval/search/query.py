"""The body of a search, and what makes one malformed."""

import difflib
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from albums.timeline.filters import FiltersSerializer
from common.serializers import Strict
from indexing.vocabulary import LABELS
from retrieval.icons.truth import IconTerm
from retrieval.scoring.layout import Box, Term

MAX_CANVASES = 16
MAX_TERMS = 64
MAX_WORD_TERMS = 24
MAX_EXAMPLES = 1000
MAX_TEXT = 2000
THINNEST_BOX = 1e-6


@extend_schema_field({"type": "array", "items": {"type": "number"}, "minItems": 4, "maxItems": 4})
class BoxField(serializers.Field):
    def to_internal_value(self, data: Any) -> Box:
        is_four = isinstance(data, list) and len(data) == 4
        if not is_four or not all(type(edge) in (int, float) for edge in data):
            raise serializers.ValidationError("A box is four numbers: [left, top, right, bottom].")
        if not all(0 <= edge <= 1 for edge in data):
            raise serializers.ValidationError("Edges are fractions of the photo, from 0 to 1.")
        left, top, right, bottom = map(float, data)
        if right - left < THINNEST_BOX or bottom - top < THINNEST_BOX:
            raise serializers.ValidationError("Left must be less than right, and top than bottom.")
        return left, top, right, bottom


class TermSerializer(Strict):
    concept = serializers.CharField(
        max_length=100, required=False, help_text="Such as sky or water/pool."
    )
    word = serializers.CharField(
        max_length=100, required=False, help_text="Any thing, such as dog."
    )
    icon = serializers.UUIDField(required=False, help_text="A taught icon, from `GET icons`.")
    box = BoxField(required=False, help_text="[left, top, right, bottom]; by default everywhere.")

    def get_fields(self) -> dict[str, serializers.Field]:
        return {**super().get_fields(), "not": serializers.BooleanField(required=False)}

    def validate_concept(self, name: str) -> str:
        concept = "".join(name.lower().split())
        if concept in LABELS:
            return concept
        close = [known for known in LABELS if known.endswith(f"/{concept}")]
        close = close or difflib.get_close_matches(concept, LABELS, n=2)
        hint = f"Did you mean {' or '.join(close)}?" if close else "GET concepts lists them."
        raise serializers.ValidationError(f"There is no concept {name!r}. {hint}")

    def validate(self, attrs: dict[str, Any]) -> Term:
        box, negated = attrs.pop("box", (0.0, 0.0, 1.0, 1.0)), attrs.pop("not", False)
        if len(attrs) != 1:
            raise serializers.ValidationError("A term has either a concept, a word or an icon.")
        return (IconTerm if "icon" in attrs else Term)(box, negated=negated, **attrs)


class RegionSerializer(Strict):
    photo = serializers.UUIDField()
    box = BoxField()


def _photo_ids(help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.UUIDField(), max_length=MAX_EXAMPLES, required=False, help_text=help_text
    )


class QuerySerializer(FiltersSerializer):
    layout = serializers.ListField(
        child=TermSerializer(many=True, allow_empty=False, max_length=MAX_TERMS),  # type: ignore[call-arg]
        max_length=MAX_CANVASES,
        required=False,
        help_text="An OR of ANDs of terms.",
    )
    text = serializers.CharField(
        max_length=MAX_TEXT,
        required=False,
        allow_blank=True,
        help_text="What a photo shows, or its caption, keyword, person, place, event or file name.",
    )
    event = serializers.UUIDField(required=False, help_text="Includes the events under it.")
    examples = _photo_ids("More like these.")
    not_examples = _photo_ids("Not these, and fewer like them.")
    picture = serializers.CharField(
        max_length=10_000, required=False, help_text="An example from `POST search/picture`."
    )
    similar = serializers.ChoiceField(
        ["subject", "layout", "discovered"],
        required=False,
        help_text="How results resemble the examples; `discovered` is by your latest discovery.",
    )
    region = RegionSerializer(required=False, help_text="More of what this box of a photo shows.")
    min_score = serializers.FloatField(
        min_value=0,
        max_value=1,
        required=False,
        help_text="Without it a calibrated cutoff drops what does not match; 0 ranks everything.",
    )
    order = serializers.ChoiceField(["relevance", "date"], required=False)
    limit = serializers.IntegerField(min_value=1, max_value=1000, required=False)
    cursor = serializers.CharField(max_length=300, required=False, allow_null=True)

    def validate_layout(self, layout: list[list[Term]]) -> list[list[Term]]:
        if len({term for terms in layout for term in terms if not term.concept}) > MAX_WORD_TERMS:
            raise serializers.ValidationError(
                f"A search has at most {MAX_WORD_TERMS} word terms and taught icons."
            )
        return layout

    def to_internal_value(self, data: Any) -> Any:
        # A null means the same as leaving a key out.
        if isinstance(data, dict):
            data = {key: value for key, value in data.items() if value is not None}
        return super().to_internal_value(data)
