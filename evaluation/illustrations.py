"""Draws the pictures of docs/using/how-it-works.md.

Run it as: python -m evaluation.illustrations SHARED MODELS
"""

import sys
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from evaluation import boxes, corpus, indexed
from indexing.learning import teaching
from indexing.learning.teaching import CELLS, Boxes, Library, Photos
from indexing.vocabulary import LABELS
from retrieval.scoring import layout
from retrieval.scoring.icon_hints import word_hints
from retrieval.scoring.layout import Box, Term

FOLDER = Path(__file__).parents[1] / "docs/images"
WIDTH, HEIGHT, CAPTION, GAP = 192, 144, 24, 6
WHOLE = (0, 0, 1, 1)
SKETCH = (Term((0, 0, 1, 0.3), "sky"), Term((0, 0.7, 1, 1), "water"))


def draw_all(shared: Path, models: Path) -> None:
    paths = corpus.photo_paths(shared, "regions")
    rows = indexed.rows(shared, models, "siglip2", paths)
    planes = rows.grid.reshape(len(paths), -1, CELLS).transpose(1, 2, 0)
    unseen = ~corpus.training_mask(shared, "regions")
    nobody = layout.concept_truth(planes, "people", WHOLE) < 0.1

    def best(scores: np.ndarray, count: int) -> list[int]:
        return np.argsort(-np.where(nobody, scores, -np.inf))[:count].tolist()

    def photo(row: int) -> Image.Image:
        with Image.open(paths[row]) as image:
            return image.convert("RGB").resize((WIDTH, HEIGHT))

    shown = ("sky", "foliage", "water")
    (varied,) = best(np.min([layout.concept_truth(planes, c, WHOLE) for c in shown], axis=0), 1)
    maps = {LABELS[c]: _lit(photo(varied), layout.cell_map(rows.grid[varied], c)) for c in shown}
    _save("detection", {"The photo": photo(varied), **maps})

    canvas = Image.new("RGB", (WIDTH, HEIGHT), "#e8e8ec")
    for term in SKETCH:
        _outline(canvas, term.box, LABELS[str(term.concept)])
    truth = layout.score_layout(
        [SKETCH], lambda t: layout.concept_truth(planes, str(t.concept), t.box)
    )
    found = {f"Result {rank}": photo(row) for rank, row in enumerate(best(truth, 3), 1)}
    _save("query", {"The canvas": canvas, **found})

    photos = Photos.of(rows.cell_features, rows.word_cells, rows.embedding)
    grass = next(s for s in boxes.subjects(shared, "regions") if s.name == "grass").boxes
    drawn = [row for row in grass if not unseen[row] and nobody[row]][:2]
    yes = Boxes(photos[np.array(drawn)], np.stack([layout.cell_weights(grass[r]) for r in drawn]))
    library = Library(photos)
    plane = teaching.planes(
        teaching.learn(library, yes, hints=word_hints(library, yes, None)), photos
    )
    panels = {f"Box {n}": _outline(photo(row), grass[row]) for n, row in enumerate(drawn, 1)}
    scores = np.where(unseen, teaching.box_evidence(plane, np.ones(CELLS)), -np.inf)
    for rank, row in enumerate(best(scores, 2), 1):
        panels[f"Result {rank}"] = _lit(photo(row), teaching.shares_of(plane[:, row]) / 255)
    _save("teaching", panels)


def _lit(photo: Image.Image, cells: np.ndarray) -> Image.Image:
    light = Image.fromarray((40 + 215 * cells.reshape(7, 7)).astype(np.uint8))
    mask = light.resize(photo.size, Image.Resampling.NEAREST)
    return Image.composite(photo, Image.new("RGB", photo.size), mask)


def _outline(photo: Image.Image, box: Box, label: str = "") -> Image.Image:
    edges = np.multiply(box, (WIDTH - 1, HEIGHT - 1) * 2).tolist()
    pen = ImageDraw.Draw(photo)
    pen.rectangle(edges, outline="#e0407f", width=3)
    pen.text((edges[0] + 8, edges[1] + 8), label, "black", ImageFont.load_default(15))
    return photo


def _save(name: str, panels: Mapping[str, Image.Image]) -> None:
    strip = Image.new("RGB", (len(panels) * (WIDTH + GAP) - GAP, HEIGHT + CAPTION), "white")
    for number, (caption, panel) in enumerate(panels.items()):
        left = number * (WIDTH + GAP)
        strip.paste(panel, (left, 0))
        ImageDraw.Draw(strip).text(
            (left + 2, HEIGHT + 4), caption, "black", ImageFont.load_default(14)
        )
    strip.save(FOLDER / f"method-{name}.jpg", quality=85)


if __name__ == "__main__":
    draw_all(*map(Path, sys.argv[1:]))
