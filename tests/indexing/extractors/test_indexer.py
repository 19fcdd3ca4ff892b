import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from evaluation import corpus
from evaluation.metrics import average_precision
from evaluation.quality.layout import Judge, scorer
from indexing.extractors import indexer
from indexing.extractors.indexer import EXTRACTORS, index_version, load_indexer, model_input
from indexing.vocabulary import CLASSES, PLANES
from retrieval.scoring.layout import Term
from tests.shared import SHARED, needs_shared


@pytest.fixture(scope="module", params=EXTRACTORS)
def index(request, models):
    loaded = load_indexer(request.param, models)
    return lambda image: loaded.index(model_input(request.param, image))


def noise(seed):
    return Image.fromarray(np.random.default_rng(seed).integers(0, 256, (30, 40, 3), np.uint8))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "image", [noise(0), Image.new("RGB", (1, 1)), Image.new("RGB", (3, 900), "white")]
)
def test_any_picture_makes_a_whole_row_within_16_kb(index, image):
    row = index(image)
    assert sum(array.nbytes for array in vars(row).values()) <= 16_000
    assert [array.dtype for array in vars(row).values()] == ["uint8", "float16", "int8", "int8"]
    assert row.grid.shape == (len(PLANES), 7, 7)
    assert row.word_cells.shape[:2] == row.cell_features.shape[:2] == (7, 7)
    assert row.grid[: len(CLASSES)].sum(axis=0) == pytest.approx(np.full((7, 7), 255), abs=13)
    assert np.linalg.norm(row.embedding.astype(float)) == pytest.approx(1, abs=0.01)


def test_threads_get_the_same_rows(index):
    images = [noise(seed) for seed in range(3)]
    with ThreadPoolExecutor(3) as pool:
        together = [row.grid for row in pool.map(index, images)]
    assert np.array_equal(together, [index(image).grid for image in images])


@needs_shared
def test_shipped_weights_find_the_sky_in_their_own_scenes(index):
    paths = corpus.photo_paths(SHARED, "regions")[::15]
    layout = [[Term((0, 0, 1, 0.33), "sky")]]
    scores = scorer([index(Image.open(path).convert("RGB")).grid for path in paths])(layout)
    assert average_precision(scores, Judge(SHARED).truth(layout)[::15] >= 0.5) > 0.8


def test_the_version_follows_the_weights(monkeypatch, tmp_path):
    (tmp_path / "retrained.npz").write_bytes(b"other weights")
    shipped = index_version("classic")
    monkeypatch.setattr(indexer, "weights_path", lambda name: tmp_path / "retrained.npz")
    assert index_version.__wrapped__("classic") != shipped != index_version.__wrapped__("siglip2")


def test_asking_the_version_loads_no_model_code():
    code = "import sys, indexing.extractors.indexer as i; i.index_version('siglip2')"
    code += "; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"onnxruntime", "scipy", "sklearn", "django"} & set(modules)
