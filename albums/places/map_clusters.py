"""What one view of the map shows: heaps of photos, and the names of towns."""

from typing import Any
from uuid import UUID

import numpy as np
from django.db.models import QuerySet

from albums.journal.mirror import ID, Column, Mirror
from albums.journal.parts import Table, joined
from albums.models import Photo
from albums.places.gazetteer import Town, gazetteer
from albums.places.geography import TILE_PIXELS, leaders, map_pixels, within

CELL_PIXELS = 32
MOST_CELLS_ACROSS = 64
MARKER_PIXELS = (64, 64)
LABEL_PIXELS = (130, 48)
TOWNS_CONSIDERED = 600

# A cell's cover is its photo that ranks highest, so that it seldom changes.
_COVER_RANK = Column(ID.source, np.int64, lambda text: int(text[:8], 16))
_placed: Mirror[Table] = Mirror(
    joined, queries=8, lat=Column("lat", float), lon=Column("lon", float), id=ID, rank=_COVER_RANK
)


def cluster_photos(photos: QuerySet[Photo], bounds: list[float], zoom: int) -> list[dict[str, Any]]:
    """Photos in the bounds are counted on a grid. Cells whose markers would overlap are joined."""
    west, south, east, north = bounds
    placed = _placed.of(photos)
    lat, lon = placed["lat"], placed["lon"]
    inside = np.flatnonzero(within(bounds, lat, lon))
    if not len(inside):
        return []
    span = max(east - west if west <= east else east - west + 360, north - south)
    size = max(CELL_PIXELS * 360 / (TILE_PIXELS * 2**zoom), span / MOST_CELLS_ACROSS)
    cells = _cells(lat[inside], lon[inside], placed["rank"][inside] << 31 | inside, size)
    leader = leaders(map_pixels(np.stack([cells["lat"], cells["lon"]], 1), zoom), MARKER_PIXELS)
    edges = {"west": np.min, "south": np.min, "east": np.max, "north": np.max}
    return [
        {
            "lat": cells["lat"][one],
            "lon": cells["lon"][one],
            "cover": UUID(placed["id"][cells["cover"][one] % 2**31].decode()),
            "count": cells["count"][leader == one].sum(),
            "bounds": [outmost(cells[edge][leader == one]) for edge, outmost in edges.items()],
        }
        for one in np.unique(leader)
    ]


def _cells(lat: np.ndarray, lon: np.ndarray, covers: np.ndarray, size: float) -> Table:
    """The squares of `size` degrees that hold photos, the fullest first."""
    # A view spans few cells, so the low bits of a column and a row tell them apart, together with
    # the side of the date line. NumPy sorts 16 bits in one pass.
    column, row = (((degrees + 180) / size).astype(np.int64) & 127 for degrees in (lon, lat))
    numbers = (column << 8 | row << 1 | (lon < 0)).astype(np.uint16)
    order = np.argsort(numbers, kind="stable")
    numbers, lat, lon = numbers[order], lat[order], lon[order]
    starts = np.flatnonzero(np.append(True, numbers[1:] != numbers[:-1]))
    count = np.diff(starts, append=len(order))
    cells = {
        "count": count,
        "cover": np.maximum.reduceat(covers[order], starts),
        "lat": np.add.reduceat(lat, starts) / count,
        "lon": np.add.reduceat(lon, starts) / count,
        "west": np.minimum.reduceat(lon, starts),
        "south": np.minimum.reduceat(lat, starts),
        "east": np.maximum.reduceat(lon, starts),
        "north": np.maximum.reduceat(lat, starts),
    }
    fullest_first = np.argsort(-count, kind="stable")
    return {name: values[fullest_first] for name, values in cells.items()}


def town_labels(bounds: list[float], zoom: int) -> list[Town]:
    """The largest towns whose names fit beside one another."""
    towns = gazetteer().largest_within(bounds, TOWNS_CONSIDERED)
    leader = leaders(map_pixels([(town.lat, town.lon) for town in towns], zoom), LABEL_PIXELS)
    return [towns[index] for index in np.unique(leader)]
