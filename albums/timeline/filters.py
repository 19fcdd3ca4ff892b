"""The filters that the timeline, the map and every search share."""

from collections.abc import Mapping
from datetime import datetime, time
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from rest_framework import serializers

from accounts.models import User
from albums.albums.access import album_for
from albums.albums.contents import bring_up_to_date
from albums.models import Photo
from albums.people.filters import may_know, with_person
from albums.photos.trash import trash_of
from albums.places.filters import at_place, within_bounds
from albums.visibility import circle_of, own_photos
from common.serializers import Strict


class FiltersSerializer(Strict):
    taken_from = serializers.DateField(required=False, help_text="The first local day.")
    taken_to = serializers.DateField(required=False, help_text="The last local day.")
    kind = serializers.ChoiceField(Photo.Kind.values, required=False)
    people = serializers.ListField(
        child=serializers.UUIDField(), max_length=20, required=False, help_text="All of them."
    )
    place = serializers.CharField(
        max_length=300, required=False, allow_blank=True, help_text="A town, region or country."
    )
    bounds = serializers.ListField(
        child=serializers.FloatField(min_value=-180, max_value=180),
        min_length=4,
        max_length=4,
        required=False,
        help_text="[west, south, east, north] in degrees.",
    )
    favourite = serializers.BooleanField(required=False, help_text="Only your favourites.")
    hidden = serializers.BooleanField(required=False, help_text="Your hidden photos instead.")
    trashed = serializers.BooleanField(required=False, help_text="Your trash instead.")
    album = serializers.UUIDField(required=False)
    owner = serializers.CharField(
        max_length=40, required=False, help_text="mine, family (yours and theirs) or a user's id."
    )

    def validate_owner(self, owner: str) -> str:
        try:
            return owner if owner in ("mine", "family") else str(UUID(owner))
        except ValueError as error:
            raise serializers.ValidationError("Say mine, family or a user's id.") from error


def filter_photos(user: User, filters: Mapping[str, Any]) -> QuerySet[Photo]:
    """The photos that the user may see and that pass what `FiltersSerializer` validated."""
    circle = circle_of(user)
    photos = unfiltered = circle.every_copy()
    if filters.get("trashed"):
        photos = trash_of(user)
    elif filters.get("hidden"):
        photos = own_photos(user).filter(hidden=True, trashed_at=None)
    if album_id := filters.get("album"):
        album = album_for(user, album_id)
        bring_up_to_date([album])
        photos = photos.filter(album_entries__album=album)
    if (owner := filters.get("owner", "family")) != "family":
        photos = photos.filter(owner=user if owner == "mine" else owner)
    if kind := filters.get("kind"):
        photos = photos.filter(kind=kind)
    for person in filters.get("people", []):
        photos = with_person(photos, person) if may_know(user, person) else photos.none()
    if place := filters.get("place"):
        photos = at_place(photos, place)
    if bounds := filters.get("bounds"):
        photos = within_bounds(photos, *bounds)
    if filters.get("favourite"):
        photos = photos.filter(favourites__user=user)
    # A photo is found if any copy passes the filters above. Dates come after the choice of a
    # copy, or one whose copies are dated apart would show in two months of the timeline.
    photos = circle.one_copy() if photos is unfiltered else circle.once(photos)
    if day := filters.get("taken_from"):
        photos = photos.filter(timeline_at__gte=datetime.combine(day, time.min))
    if day := filters.get("taken_to"):
        photos = photos.filter(timeline_at__lte=datetime.combine(day, time.max))
    return photos
