"""What one view of the map shows: heaps of photos, and the names of towns."""

from typing import Any

import numpy as np
from django.db.models import Avg, BigIntegerField, Count, F, Max, Min, QuerySet
from django.db.models.functions import Cast

from albums.browsing.gazetteer import Town, gazetteer
from albums.browsing.geography import TILE_PIXELS, leaders, map_pixels
from albums.browsing.places import ANY_PHOTO
from albums.models import Photo

CELL_PIXELS = 32
MOST_CELLS_ACROSS = 64
MARKER_PIXELS = (64, 64)
LABEL_PIXELS = (130, 48)
TOWNS_CONSIDERED = 600


def cluster_photos(photos: QuerySet[Photo], bounds: list[float], zoom: int) -> list[dict[str, Any]]:
    """The database counts `photos` on a grid, and cells whose markers would overlap are joined."""
    west, south, east, north = bounds
    span = max(east - west if west <= east else east - west + 360, north - south)
    size = max(CELL_PIXELS * 360 / (TILE_PIXELS * 2**zoom), span / MOST_CELLS_ACROSS)
    column, row = (Cast((F(axis) + 180) / size, BigIntegerField()) for axis in ("lon", "lat"))
    cells: list[Any] = list(
        photos.values(column=column, row=row)
        .annotate(count=Count("*"), cover=ANY_PHOTO, y=Avg("lat"), x=Avg("lon"))
        .annotate(west=Min("lon"), south=Min("lat"), east=Max("lon"), north=Max("lat"))
        .order_by("-count", "cover")
    )
    leader = leaders(map_pixels([(cell["y"], cell["x"]) for cell in cells], zoom), MARKER_PIXELS)
    return [_joined([cells[i] for i in np.flatnonzero(leader == one)]) for one in np.unique(leader)]


def _joined(cells: list[dict[str, Any]]) -> dict[str, Any]:
    edges = {"west": min, "south": min, "east": max, "north": max}
    return {
        "lat": cells[0]["y"],
        "lon": cells[0]["x"],
        "cover": cells[0]["cover"],
        "count": sum(cell["count"] for cell in cells),
        "bounds": [outmost(cell[edge] for cell in cells) for edge, outmost in edges.items()],
    }


def town_labels(bounds: list[float], zoom: int) -> list[Town]:
    """The largest towns whose names fit beside one another."""
    towns = gazetteer().largest_within(bounds, TOWNS_CONSIDERED)
    leader = leaders(map_pixels([(town.lat, town.lon) for town in towns], zoom), LABEL_PIXELS)
    return [towns[index] for index in np.unique(leader)]
