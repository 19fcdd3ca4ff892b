import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageDraw
from sentencepiece import SentencePieceProcessor

from evaluation import corpus
from indexing.siglip2 import checkpoint, files, word_cells
from indexing.siglip2.onnx_graph import Graph, quantise_weights
from indexing.siglip2.session import open_session
from indexing.siglip2.text import TextTower
from indexing.siglip2.tokenizer import Tokenizer
from indexing.siglip2.vectors import unit
from indexing.siglip2.vision import VisionTower
from tests.shared import SHARED, needs_shared

REFERENCE = """
import sys, numpy, torch, transformers
name, revision, path = sys.argv[1:]
given = numpy.load(path)
model = transformers.AutoModel.from_pretrained(name, revision=revision)
processor = transformers.AutoProcessor.from_pretrained(name, revision=revision)
inputs = processor(images=list(given["pixels"]), text=given["texts"].tolist(),
                   padding="max_length", max_length=64, return_tensors="pt")
with torch.no_grad():
    seen = model.vision_model(inputs.pixel_values, output_hidden_states=True)
    windows = seen.last_hidden_state.reshape(-1, 7, 2, 7, 2, 768).mean((2, 4))
    numpy.savez(path, embedding=seen.pooler_output, middle=seen.hidden_states[5],
                word_cells=model.vision_model.head(windows.reshape(-1, 1, 768)),
                texts=model.text_model(inputs.input_ids).pooler_output)
"""


@pytest.fixture(scope="module")
def vision(models):
    return VisionTower(models)


@pytest.fixture(scope="module")
def text(models):
    return TextTower(models)


def disc(colour):
    image = Image.new("RGB", (224, 224), "white")
    ImageDraw.Draw(image).ellipse((40, 40, 184, 184), fill=colour)
    return np.array(image)


@given(arrays(np.float32, (8, 3), elements=st.floats(-100, 100, width=32)))
def test_weights_cannot_overflow_sixteen_bits_in_pairs(weights):
    levels, scale = quantise_weights(weights)
    for part in (levels.clip(min=0), levels.clip(max=0)):
        assert 255 * np.abs(part.astype(int).reshape(4, 2, 3).sum(axis=1)).max() < 2**15
    assert (np.abs(levels * scale - weights) <= 0.501 * scale).all()


def test_one_huge_token_does_not_flatten_the_others(tmp_path):
    chance = np.random.default_rng(0)
    rows = chance.uniform(-0.17, 2, (1, 6, 64)).astype(np.float32)
    rows[0, 0, 0] = 2000
    weights, bias = chance.normal(size=(64, 16)), chance.normal(size=16)
    graph = Graph()
    values = graph.input("rows", np.float32, [1, 6, 64])
    graph.output("out", graph.linear_int8_by_row(values, weights, bias, lowest=-0.17))
    graph.save(tmp_path / "graph.onnx")
    [out] = open_session(tmp_path / "graph.onnx", 1).run(None, {"rows": rows})
    assert np.abs(out - (rows @ weights + bias))[0, 1:].max() < 0.3


def test_pictures_meet_their_words(vision, text):
    colours = ["red", "green", "blue"]
    outputs = [vision.encode(disc(colour)) for colour in colours]
    phrases = text.encode([f"a {colour} circle" for colour in colours])
    cosines = phrases @ np.stack([output.embedding for output in outputs]).T
    assert cosines.argmax(axis=1).tolist() == [0, 1, 2]
    assert outputs[0].middle.shape == (14, 14, 768)
    assert np.allclose(np.linalg.norm(outputs[0].word_cells, axis=-1), np.ones((7, 7)), atol=1e-4)


def test_threads_share_one_tower(vision):
    pictures = [disc(colour) for colour in ("red", "black", "blue", "white")]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(vision.encode, pictures))
    for picture, output in zip(pictures, together, strict=True):
        assert np.array_equal(output.embedding, vision.encode(picture).embedding)


def test_case_spaces_and_unicode_forms_do_not_matter(text):
    clean, typed = text.encode(["café am see", "  CAFE\u0301\u00a0am \n See "])
    assert np.array_equal(clean, typed)


@pytest.fixture(scope="module")
def tokenizers(models):
    path = files.prepared_folder(models) / files.TOKENIZER
    return Tokenizer(path), SentencePieceProcessor(model_file=str(path))


WORDS = [
    "a",
    " ",
    "  ",
    "birthday",
    "geburtstag",
    "海辺の夕日",
    "🎂",
    "<eos>",
    "<table>",
    "▁",
    "2019",
]


@example("a pillow-fight in midair, arms outstretched 昭")
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=5) | st.text("aeinrst ")).map("".join))
def test_a_small_vocabulary_splits_text_as_the_whole_one_does(tokenizers, typed):
    small, whole = tokenizers
    assert small.encode(typed) == whole.encode(typed)


def test_odd_texts_have_a_direction(text):
    vectors = text.encode(["", "dog " * 5000, "\0<eos>\ud800", "🎂"])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-4)
    assert text.encode([]).shape == (0, 768)


def test_compressed_cells_answer_for_all_but_the_remainder(vision, text):
    cells = vision.encode(disc("red")).word_cells
    [word] = text.encode(["red"])
    stored = word_cells.compress(cells)
    answerable = word - word_cells.remainder(word)
    assert (stored.shape, stored.dtype) == ((7, 7, 64), np.int8)
    exact = cells @ answerable - word_cells.average(answerable)
    assert np.allclose(stored @ word_cells.project(word), exact, atol=0.01)


@needs_shared
@pytest.mark.may_skip
@pytest.mark.skipif(
    "TESSERA_REFERENCE_PYTHON" not in os.environ,
    reason="set TESSERA_REFERENCE_PYTHON to a Python with torch, transformers and Pillow",
)
def test_parity_with_transformers(vision, text, tmp_path):
    paths = [path for name in corpus.SETS for path in corpus.photo_paths(SHARED, name)]
    unseen = [path for path in paths if not corpus.is_training(path)]
    pixels = [corpus.model_input(path) for path in unseen[::50]]
    texts = ["a dog", "two children blow out candles.", "größer als ein haus", "海辺の夕日"]
    exchange = tmp_path / "exchange.npz"
    np.savez(exchange, pixels=pixels, texts=texts)
    python = os.environ["TESSERA_REFERENCE_PYTHON"]
    arguments = [checkpoint.REPOSITORY, checkpoint.REVISION, exchange]
    subprocess.run([python, "-c", REFERENCE, *arguments], check=True)
    outputs = [vars(vision.encode(each)) for each in pixels]
    ours = {part: np.stack([output[part] for output in outputs]) for part in outputs[0]}
    for part, values in (ours | {"texts": text.encode(texts)}).items():
        cosines = (unit(values) * unit(np.load(exchange)[part]).reshape(values.shape)).sum(axis=-1)
        print(part, cosines.mean())
        assert cosines.mean() >= 0.99, part
