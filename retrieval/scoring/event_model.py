"""An event as a linear model of embeddings, learnt from its name, examples and rejections.

Search by examples is the same model without a name.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, softmax

from indexing.siglip2.vectors import unit
from retrieval.scoring import phrase_match, space
from retrieval.scoring.background import Background
from retrieval.scoring.embeddings import Vectors

# Log odds for each standard deviation of a score.
_SLOPE = 1.5
_CUTOFF_SHARE = 0.72
_LEXICON_WEIGHT = 1.7
_LEXICON_SHARPNESS = 4.0
_NEIGHBOURS = 20
_ENOUGH_EXAMPLES = 10
_FLEXIBILITY = 3.5


@dataclass(frozen=True)
class LinearModel:
    weights: np.ndarray
    """(768,) float32."""
    bias: float

    def evidence(self, embeddings: Vectors) -> np.ndarray:
        return embeddings @ self.weights + self.bias

    def truth(self, embeddings: Vectors) -> np.ndarray:
        """(N,) in 0..1, matching from `space.CUTOFF`, for embeddings (N, 768)."""
        return space.truth(self.evidence(embeddings))


def learn(
    background: Background, name: np.ndarray | None, examples: np.ndarray, rejected: np.ndarray
) -> LinearModel:
    """`name` is a `words.direction`; `examples` and `rejected` are (n, 768), and may be empty.

    With neither a name nor an example, nothing matches.
    """
    if len(examples):
        model = _from_examples(background, name, examples)
    elif name is not None:
        model = _from_name(background, name)
    else:
        return LinearModel(np.zeros_like(background.mean), -10.0)
    return _corrected(model, background, examples, rejected) if len(rejected) else model


def questions(model: LinearModel, candidates: np.ndarray, count: int) -> np.ndarray:
    """Which of the unlabelled embeddings (N, 768) to ask about: likely but unsure, no two alike."""
    doubt = -np.abs(model.evidence(candidates) - 1.5)
    pool = np.argsort(-doubt)[: 10 * count]
    if len(pool) <= count:
        return pool
    looks = unit(candidates[pool] - candidates[pool].mean(axis=0))
    likeness = np.zeros(len(pool))
    chosen: list[int] = []
    for _ in range(count):
        chosen.append(int(np.argmax(doubt[pool] - 4 * likeness**2)))
        likeness = np.maximum(likeness, looks @ looks[chosen[-1]])
        likeness[chosen[-1]] = np.inf
    return pool[chosen]


def _from_examples(
    background: Background, name: np.ndarray | None, examples: np.ndarray
) -> LinearModel:
    count = len(examples)
    centre = examples.mean(axis=0) - background.mean
    looks = background.standard(background.toward(examples) + _subject(background, examples))
    named = np.zeros_like(looks) if name is None else _trusted(background, name, examples)
    looks = background.standard(looks + _expansion(background, looks + named, examples))
    weights = looks + named
    # Examples flatter a model made from them, and the more so the fewer they are.
    expected = looks @ centre * count / (count + 2.5) + named @ centre
    scale = _SLOPE * np.linalg.norm(background.standard(weights)) / np.linalg.norm(weights)
    cutoff = weights @ background.mean + _CUTOFF_SHARE * expected
    return LinearModel((scale * weights).astype(np.float32), float(-scale * cutoff))


def _subject(background: Background, examples: np.ndarray) -> np.ndarray:
    """The things that all examples show, which carry over to other photos better than details do.

    Photos of one occasion have more in common than any word says. Then this counts for little.
    """
    centred = examples - background.mean
    scores = centred @ background.things.T
    shown = softmax(_LEXICON_SHARPNESS * (scores.mean(axis=0) - 0.7 * scores.std(axis=0)))
    subject = background.distinctive(shown @ background.things)
    if len(examples) == 1:
        return 0.4 * subject
    merit = subject @ centred.mean(axis=0) / _agreement(background, examples)
    return _LEXICON_WEIGHT * float(np.clip(merit / 1.65, 0, 1)) ** 4 * subject


def _expansion(background: Background, weights: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """Query expansion: while examples are few, the best matches stand in for more of them."""
    scores = background.sample @ weights - background.mean @ weights
    best = np.argsort(-scores)[: _NEIGHBOURS + len(examples)]
    best = best[scores[best] > 0.25 * np.mean((examples - background.mean) @ weights)]
    need = 1 - len(examples) / _ENOUGH_EXAMPLES
    if need <= 0 or not len(best):
        return np.zeros_like(weights)
    return need * background.toward(background.sample[best])


def _from_name(background: Background, name: np.ndarray) -> LinearModel:
    cutoff = phrase_match.text_cutoff(name, background.sample @ name)
    return LinearModel(phrase_match.SLOPE * name, -phrase_match.SLOPE * cutoff)


def _trusted(background: Background, name: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """The name's direction, weighed by how well it finds the examples: zero if it means nothing."""
    count = len(examples)
    finds_something = expit(
        _from_name(background, name).evidence(background.sample).max(initial=-9)
    )
    chance = (0.4 + 0.6 / np.sqrt(count)) * (1 - 0.7 * finds_something)
    direction = background.distinctive(name)
    found = direction @ (examples.mean(axis=0) - background.mean) - chance
    merit = np.clip(found / min(_agreement(background, examples), 3), 0, 1.5)
    return float(merit * (0.5 + 6 / count)) * direction


def _agreement(background: Background, examples: np.ndarray) -> float:
    """How many deviations above the background the other examples put one that is held out."""
    white = background.whiten(examples)
    total = white.sum(axis=0)
    direction = background.whitener @ total
    pairs = (total @ total - np.sum(white**2)) / np.sqrt(
        direction @ background.covariance @ direction + 1e-12
    )
    # A lone example has no others, so it is taken to be found at two deviations.
    return max(float(pairs + 2) / len(examples), 0.5)


def _corrected(
    model: LinearModel, background: Background, examples: np.ndarray, rejected: np.ndarray
) -> LinearModel:
    """Logistic regression on the user's answers, with the model as its prior."""
    labelled = np.vstack([examples, rejected])
    signs = np.repeat([1.0, -1.0], [len(examples), len(rejected)])
    features = background.whiten(labelled) * signs[:, None]
    margins = model.evidence(labelled) * signs - 1

    def loss(change: np.ndarray) -> tuple[float, np.ndarray]:
        reached = margins + features @ change
        value = np.logaddexp(0, -reached).sum() + change @ change / (2 * _FLEXIBILITY)
        return value, change / _FLEXIBILITY - expit(-reached) @ features

    change = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
    weights = background.whitener @ change.astype(np.float32)
    return LinearModel(model.weights + weights, model.bias - float(weights @ background.mean))
