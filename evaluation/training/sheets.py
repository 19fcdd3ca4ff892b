"""Contact sheets, for checking labels and results by eye."""

from collections.abc import Sequence
from math import ceil

from PIL import Image, ImageDraw

COLUMNS = 10
TILE = 160


def contact_sheet(tiles: Sequence[tuple[Image.Image, str]]) -> Image.Image:
    """Pictures in rows of ten, each with its caption."""
    sheet = Image.new("RGB", (COLUMNS * TILE, ceil(len(tiles) / COLUMNS) * TILE))
    for number, (picture, caption) in enumerate(tiles):
        corner = number % COLUMNS * TILE, number // COLUMNS * TILE
        sheet.paste(picture.resize((TILE - 2, TILE - 2)), corner)
        ImageDraw.Draw(sheet).text(corner, caption, "yellow", stroke_width=2, stroke_fill="black")
    return sheet
