import math
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from albums.api.fields import LocalTimeField, NameField, photo_ids
from albums.duplicates.undoing import undo_edit
from albums.editing.edits import MOST_NAMES, edit_photos, set_favourite
from albums.editing.history.verbs import FIRST_YEAR, LAST_YEAR
from albums.editing.models import Edit
from albums.media.dates import parse_offset
from common.serializers import Strict, parse
from common.views import UserView

LONGEST_SHIFT = (LAST_YEAR - FIRST_YEAR) * 366 * 86400


def undoable(edit: Edit, body: Any = None, status: int = 204) -> Response:
    """The edit is named in a header, since not every reply's body has a place for it."""
    return Response(body, status, headers={"Tessera-Edit": str(edit.id)})


def edit_made(edit: Edit) -> Response:
    return undoable(edit, {"edit": edit.id}, 200)


def _names(help_text: str | None = None) -> serializers.ListField:
    return serializers.ListField(
        child=NameField(), max_length=MOST_NAMES, required=False, help_text=help_text
    )


class ChangeSerializer(Strict):
    caption = serializers.CharField(
        max_length=10_000, required=False, allow_blank=True, allow_null=True
    )
    rating = serializers.IntegerField(min_value=1, max_value=5, required=False, allow_null=True)
    keywords = _names("Replaces all keywords.")
    add_keywords = _names()
    remove_keywords = _names()
    people = _names("Names, which replace all tags.")
    add_people = _names()
    remove_people = _names()
    taken_local = LocalTimeField(required=False)
    shift_seconds = serializers.IntegerField(
        min_value=-LONGEST_SHIFT,
        max_value=LONGEST_SHIFT,
        required=False,
        help_text="Added to the time of each photo that has one.",
    )
    utc_offset = serializers.CharField(
        max_length=6, required=False, allow_null=True, help_text="Such as +02:00."
    )
    lat = serializers.FloatField(min_value=-90, max_value=90, required=False, allow_null=True)
    lon = serializers.FloatField(min_value=-180, max_value=180, required=False, allow_null=True)
    rotation = serializers.ChoiceField(
        [0, 90, 180, 270], required=False, help_text="Clockwise, from the original."
    )
    rotate = serializers.ChoiceField(
        [-90, 90, 180, 270], required=False, help_text="Clockwise, from what is displayed now."
    )

    def validate_caption(self, caption: str | None) -> str:
        return caption or ""

    def validate_utc_offset(self, text: str | None) -> int | None:
        minutes = None if text is None else parse_offset(text)
        if text is not None and minutes is None:
            raise serializers.ValidationError("Write an offset as +02:00, up to 14 hours.")
        return minutes

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for one, other in (("taken_local", "shift_seconds"), ("rotation", "rotate")):
            if one in attrs and other in attrs:
                raise serializers.ValidationError(f"Give {one} or {other}, not both.")
        place = [attrs[axis] for axis in ("lat", "lon") if axis in attrs]
        if len(place) == 1 or place.count(None) == 1 or any(x and math.isnan(x) for x in place):
            raise serializers.ValidationError(
                "Give lat and lon together: two numbers or two nulls."
            )
        if place == [0, 0]:
            attrs["lat"] = attrs["lon"] = None
        if "utc_offset" in attrs:
            attrs["offset_minutes"] = attrs.pop("utc_offset")
        return attrs


class ChangeManySerializer(ChangeSerializer):
    ids = photo_ids()
    hidden = serializers.BooleanField(required=False)
    trashed = serializers.BooleanField(required=False)


class EditMadeSerializer(serializers.Serializer):
    edit = serializers.UUIDField(help_text="For `POST edits/{edit_id}/undo`, within a week.")


class FavouritesSerializer(Strict):
    ids = photo_ids()
    favourite = serializers.BooleanField()


class EditsView(UserView):
    @extend_schema(request=ChangeManySerializer, responses=EditMadeSerializer)
    def post(self, request: Request) -> Response:
        """Make one change to many of your photos: to all of them, or to none."""
        change = parse(ChangeManySerializer, request)
        return edit_made(edit_photos(self.user, change.pop("ids"), change))


class UndoView(UserView):
    @extend_schema(request=None, responses=EditMadeSerializer)
    def post(self, request: Request, edit_id: UUID) -> Response:
        """Take back one act, and leave what was done since. Undoing the reply does it again."""
        return edit_made(undo_edit(self.user, edit_id))


class FavouritesView(UserView):
    @extend_schema(request=FavouritesSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Add photos that you can see to your favourites, or take them out."""
        return undoable(set_favourite(self.user, **parse(FavouritesSerializer, request)))
