"""Training the detector on SigLIP 2's tokens, from few exact labels and many loose ones.

A first network learns the labelled patches. Its guesses split the public labels' parents into
children for a second, whose guesses in turn label every other patch for the one that ships.
"""

from collections.abc import Sequence

import numpy as np
from sklearn.decomposition import PCA
from sklearn.neural_network import MLPClassifier

from evaluation.training.examples import Example, classes_of
from evaluation.training.people import fit_people
from indexing.extractors import tokens
from indexing.extractors.detectors import network_scores, softmax
from indexing.extractors.weights import Weights
from indexing.siglip2.vectors import unit
from indexing.vocabulary import CLASSES

AXES = {"token": 256, "window": 64, "scene": 48}
# Late features are kept faint, or the network learns the photos in place of the patches.
STRENGTH = {"token": 1.0, "window": 1.2, "scene": 0.45}
HIDDEN_UNITS = 192
NOISE = 0.6
PENALTY = 0.1
ROUNDS = 30
# Patches drawn in each round: labelled ones, those under public labels, and all the others.
STAGES = ((10000, 0, 0), (12000, 12000, 0), (12000, 30000, 24000))
LIKENESS_SHARPNESS = 10
# Pooling blurs a guess; this makes it as decided as a label.
SHARPEN = 2


def fit(examples: Sequence[Example]) -> Weights:
    weights = fit_axes(examples)
    features = all_features(examples, weights)
    weights |= fit_network(examples, features)
    shares = [tokens.detect(photo.astype(np.float32), weights) for photo in features]
    return weights | fit_people(examples, shares, [e.output.embedding for e in examples])


def all_features(examples: Sequence[Example], weights: Weights) -> np.ndarray:
    """float16 (N, 14, 14, D)."""
    return np.stack([tokens.patch_features(e.output, weights).astype(np.float16) for e in examples])


def fit_axes(examples: Sequence[Example]) -> Weights:
    """The standardisation and the principal axes behind `tokens.patch_features`."""
    random = np.random.default_rng(0)

    def some(cells: np.ndarray) -> np.ndarray:
        return random.choice(cells.reshape(-1, cells.shape[-1]), 20, replace=False)

    middle = np.concatenate([some(e.output.middle) for e in examples], dtype=np.float32)
    weights = {"token_mean": middle.mean(axis=0), "token_deviation": middle.std(axis=0)}
    samples = {
        "token": tokens.normalised(middle, weights),
        "window": np.concatenate([some(e.output.word_cells) for e in examples], dtype=np.float32),
        "scene": np.stack([e.output.embedding for e in examples], dtype=np.float32),
    }
    for part, vectors in samples.items():
        pca = PCA(AXES[part], svd_solver="covariance_eigh").fit(vectors)
        # Half whitened: the weak axes are heard, and the strong ones still lead.
        deviations = np.sqrt(pca.explained_variance_)
        scale = STRENGTH[part] / np.sqrt(deviations * deviations.mean())
        weights[f"{part}_centre"], weights[f"{part}_axes"] = pca.mean_, pca.components_.T * scale
    return weights


def fit_network(examples: Sequence[Example], features: np.ndarray, stages: int = 3) -> Weights:
    """The perceptron for `features` (N, 14, 14, D). Fewer stages are quicker and a bit worse."""
    features = features.reshape(len(examples), tokens.SIDE**2, -1)
    labelled = np.zeros(features.shape[:2], bool)
    targets = np.zeros((*features.shape[:2], len(CLASSES)), np.float32)
    public = labelled.copy()
    for row, example in enumerate(examples):
        labelled[row, list(example.patches)] = True
        public[row] = sum(share for share, _ in example.areas) > 0.5
    sources = [np.flatnonzero(source) for source in (labelled, public, ~public)]
    network: Weights = {}
    for draws in STAGES[:stages]:
        for row, example in enumerate(examples):
            if network and (example.areas or draws[-1]):
                targets[row] = constrain(example, _guess(features[row], network))
            targets[row, list(example.patches)] = np.eye(len(CLASSES))[
                list(example.patches.values())
            ]
        network = _learn(
            features.reshape(labelled.size, -1), targets.reshape(labelled.size, -1), sources, draws
        )
    return network


def constrain(example: Example, guess: np.ndarray) -> np.ndarray:
    """Make guessed chances (196, 27) agree with the photo's public labels."""

    def among(classes: np.ndarray) -> np.ndarray:
        chances = (guess + 1e-9) * classes
        return chances / chances.sum(axis=-1, keepdims=True)

    target = np.zeros_like(guess)
    for share, classes in example.areas:
        target += share[:, np.newaxis] * among(classes)
    unlabelled = np.maximum(1 - target.sum(axis=-1, keepdims=True), 0)
    return target + unlabelled * among(~classes_of(*example.ruled_out))


def _guess(features: np.ndarray, network: Weights) -> np.ndarray:
    """(196, 27), pooled among the patches of the photo that look alike."""
    features = features.astype(np.float32)
    looks = unit(features[:, : AXES["token"]])
    likeness = softmax(LIKENESS_SHARPNESS * looks @ looks.T)
    return softmax(SHARPEN * likeness @ network_scores(features, network))


def _learn(
    features: np.ndarray, targets: np.ndarray, sources: list[np.ndarray], draws: Sequence[int]
) -> Weights:
    """Each round draws fresh patches, adds noise, and draws their classes from the targets."""
    random = np.random.default_rng(0)
    model = MLPClassifier((HIDDEN_UNITS,), alpha=PENALTY, batch_size=500, random_state=0)
    history = []
    for _ in range(ROUNDS):
        rows = np.concatenate([random.choice(*pair) for pair in zip(sources, draws, strict=True)])
        classes = (targets[rows].cumsum(axis=1)[:, :-1] < random.random((len(rows), 1))).sum(axis=1)
        noise = NOISE * random.standard_normal((len(rows), features.shape[1]), np.float32)
        model.partial_fit(features[rows] + noise, classes, classes=range(len(CLASSES)))
        history.append([array.copy() for array in (*model.coefs_, *model.intercepts_)])
    # The mean of the later rounds is steadier than the last.
    means = [np.mean(arrays, axis=0) for arrays in zip(*history[ROUNDS * 2 // 3 :], strict=True)]
    return dict(zip(("hidden", "output", "hidden_bias", "output_bias"), means, strict=True))
