"""Every icon on family photos that no detector saw, drawn on sheets to be judged by eye."""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from evaluation import corpus
from evaluation.metrics import Table, average_precision
from evaluation.quality.layout import scorer
from evaluation.training.examples import who_has_people
from evaluation.training.sheets import contact_sheet
from indexing.extractors import tokens
from indexing.extractors.weights import load_weights
from indexing.vocabulary import CONCEPTS
from retrieval.scoring.layout import DEFAULT_CUTOFF, Term

TOP = 20
WHOLE = (0, 0, 1, 1)
NOBODY = Term(WHOLE, "people", negated=True)


def run(shared: Path, models: Path) -> list[Table]:
    paths, grids = _unseen(shared, models, "everyday", "home")
    score = scorer(grids)
    folder = Path(tempfile.mkdtemp(prefix="tessera-icons-"))
    rows = []
    for term in [*(Term(WHOLE, concept) for concept in CONCEPTS), NOBODY]:
        name = f"{'not ' * term.negated}{term.concept}"
        scores = score([[term]])
        best = np.argsort(-scores, kind="stable")[:TOP]
        sheet = contact_sheet([(Image.fromarray(corpus.model_input(paths[i])), "") for i in best])
        sheet.save(folder / f"{name.replace('/', '-').replace(' ', '-')}.jpg")
        rows.append((name, int((scores >= DEFAULT_CUTOFF).sum()), float(scores[best[-1]])))
    note = f"Among {len(paths)} photos. The top {TOP} of each icon are drawn in {folder}."
    columns = ("Icon", "Photos shown", f"Score at rank {TOP}")
    return [Table("Icons over the whole canvas", columns, rows, note), _nobody(shared, models)]


def _unseen(shared: Path, models: Path, *sets: str) -> tuple[list[Path], list[np.ndarray]]:
    weights = load_weights("siglip2")
    paths, grids = [], []
    for name in sets:
        photos = corpus.encoded(shared, models, name)
        for row in np.flatnonzero(~photos.training).tolist():
            paths.append(photos.paths[row])
            grids.append(tokens.make_row(photos.output(row), weights).grid)
    return paths, grids


def _nobody(shared: Path, models: Path) -> Table:
    people = who_has_people(shared)
    rows = []
    for name in ("everyday", "home", "objects"):
        paths, grids = _unseen(shared, models, name)
        scores = scorer(grids)([[NOBODY]])[[path in people for path in paths]]
        empty = np.array([not people[path] for path in paths if path in people])
        shown = scores >= DEFAULT_CUTOFF
        precision, recall = float(empty[shown].mean()), float(shown[empty].mean())
        rows.append((name, len(empty), average_precision(scores, empty), precision, recall))
    columns = ("Set", "Photos", "Average precision", "Precision shown", "Recall shown")
    note = "Judged by captions, answers and polygons; the first two miss some people."
    return Table("NOT people", columns, rows, note)
