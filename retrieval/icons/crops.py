"""Boxes are stored on the unrotated photo, and shown and learned on the photo as displayed."""

from typing import Any

import numpy as np

from albums.editing.changes import turn_box
from albums.models import Photo
from retrieval.scoring.layout import Box, cell_weights

# Boxes are rounded when they are turned, and must still have an inside.
THINNEST = 0.005


def stored_box(box: Box, photo: Photo) -> list[float]:
    return turn_box(list(box), -photo.rotation) or []


def displayed_box(stored: list[float], rotation: int) -> Box:
    left, top, right, bottom = turn_box(stored, rotation) or stored
    return left, top, right, bottom


def box_cells(stored: list[float], rotation: int) -> np.ndarray:
    """(49,): the share of a stored box in each of the photo's cells."""
    return cell_weights(displayed_box(stored, rotation))


def crop(stored: list[float], photo: Photo) -> dict[str, Any]:
    size = {"revision": photo.revision, "width": photo.width, "height": photo.height}
    return {"photo": photo.id, "box": displayed_box(stored, photo.rotation), **size}
