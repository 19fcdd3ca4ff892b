"""Rebuilds the shipped statistics of photos and words, and the word cells' projection."""

from pathlib import Path

import numpy as np
from scipy.linalg import eigh

from evaluation import corpus
from indexing.siglip2 import word_cells
from retrieval.scoring import phrase_match, space

# Every n-th training photo, so that no set's favourite subject outweighs the others.
_STRIDES = {"regions": 2, "objects": 1, "home": 1, "albums": 2, "everyday": 4}
_CAPTIONS = 300
_AXES = 256
_LANGUAGE_AXES = 32


def things() -> list[str]:
    """Some 700 things, places and doings that families photograph."""
    return [thing for line in _word_lists("things.txt") for thing in line]


def train(shared: Path, models: Path) -> None:
    text = corpus.CachedText(models)
    embeddings, cells = _wide_sample(shared, models)
    phrases = text.encode([prompt for thing in things() for prompt in phrase_match.prompts(thing)])
    captions = np.array(corpus.captions(shared))[corpus.training_mask(shared, "everyday")]
    sentences = text.encode(captions[:_CAPTIONS, 1])
    # Sentences add the ways in which scenes differ, but the average word stays a word.
    sentences += phrases.mean(axis=0) - sentences.mean(axis=0)
    clouds = _cloud("photos", embeddings) | _cloud("words", np.vstack([phrases, sentences]))
    cloud = space.Cloud.stored(clouds, "words")
    languages = _language_axes(text, cloud)
    vectors = np.stack([phrase_match.vector(text.encode, thing) for thing in things()])
    directions = space.word_direction(vectors, cloud, languages)
    levels = np.rint(127 * directions / np.abs(directions).max(axis=1, keepdims=True))
    arrays = clouds | {"languages": languages, "things": levels.astype(np.int8)}
    np.savez_compressed(space.WEIGHTS, allow_pickle=False, **arrays)
    np.savez_compressed(word_cells.WEIGHTS, allow_pickle=False, **_projection(cells, directions))


def _word_lists(name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.split(", ") for line in lines]


def _language_axes(text: corpus.CachedText, cloud: space.Cloud) -> np.ndarray:
    """The main directions of what translations have and their English word lacks."""
    differences = []
    for line in _word_lists("translations.txt"):
        vectors = np.stack([phrase_match.vector(text.encode, word) for word in line])
        english, *others = space.word_direction(vectors, cloud, language_axes=vectors[:0])
        differences += [other - (other @ english) * english for other in others]
    return np.linalg.svd(np.array(differences), full_matrices=False)[2][:_LANGUAGE_AXES]


def _wide_sample(shared: Path, models: Path) -> tuple[np.ndarray, np.ndarray]:
    """Embeddings (N, 768) and word cells (N, 49, 768) of training photos."""
    embeddings, cells = [], []
    for name, stride in _STRIDES.items():
        photos = corpus.encoded(shared, models, name)
        rows = np.flatnonzero(photos.training)[::stride]
        embeddings.append(photos.embedding[rows])
        cells.append(photos.word_cells[rows].reshape(len(rows), 49, -1))
    return np.vstack(embeddings, dtype=np.float32), np.vstack(cells, dtype=np.float32)


def _cloud(name: str, vectors: np.ndarray) -> dict[str, np.ndarray]:
    variances, axes = eigh(np.cov(vectors.T))
    return {
        f"{name}_mean": vectors.mean(axis=0),
        f"{name}_axes": axes[:, -_AXES:].astype(np.float16),
        f"{name}_variances": np.append(variances[-_AXES:], variances[:-_AXES].mean()),
    }


def _projection(cells: np.ndarray, directions: np.ndarray) -> dict[str, np.ndarray]:
    """The principal components of what words can see in cells.

    Plain PCA spends its dimensions on common scenery. This one weighs each direction by how much
    words use it, and by how it varies within a photo: the embedding knows the rest.
    """
    flat = cells.reshape(-1, cells.shape[-1])
    total = np.cov(flat.T)
    within = np.cov((cells - cells.mean(axis=1, keepdims=True)).reshape(flat.shape).T)
    asked = np.cov(directions.T)
    # Things that the sample lacks are taken to vary as their words do.
    varying = sum(part / np.trace(part) for part in (total, within, asked))
    weight = np.linalg.cholesky(asked / asked.diagonal().mean() + 0.3 * np.eye(len(asked)))
    encoder = weight @ eigh(weight.T @ varying @ weight)[1][:, -word_cells.DIMENSIONS :]
    # Rotating within the chosen subspace gives uncorrelated components of unit deviation.
    _, rotation = eigh(encoder.T @ within @ encoder, encoder.T @ total @ encoder)
    encoder = encoder @ rotation
    arrays = {"mean": flat.mean(axis=0), "encoder": encoder, "decoder": total @ encoder}
    return {name: array.astype(np.float32) for name, array in arrays.items()}
