"""The trained classifiers, as plain arithmetic on arrays. Classes lie along the last axis."""

import numpy as np

from indexing.extractors.weights import Weights
from indexing.vocabulary import PARENTS, share_planes


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(scores / 2)) / 2


def softmax(scores: np.ndarray) -> np.ndarray:
    """Equation 3.24."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def hybrid_softmax(scores: np.ndarray) -> np.ndarray:
    """Softmax over the positive outputs only, where there are any (thesis 3.3.2)."""
    outvoted = (scores <= 0) & (scores > 0).any(axis=-1, keepdims=True)
    return softmax(np.where(outvoted, -np.inf, scores))


def favour_likeliest_child(chances: np.ndarray) -> np.ndarray:
    """Divide each parent's chance among its children by their squares, keeping its sum.

    Otherwise doubt between siblings adds up over a photo, and a wide sea counts as a small pool.
    """
    favoured = chances.copy()
    for parent in PARENTS:
        children = chances[..., share_planes(parent)]
        squares = children**2 + 1e-20
        total = children.sum(axis=-1, keepdims=True) / squares.sum(axis=-1, keepdims=True)
        favoured[..., share_planes(parent)] = squares * total
    return favoured


def quadratic_scores(vectors: np.ndarray, forms: np.ndarray) -> np.ndarray:
    """(..., D) to (..., C): SVMs with the kernel (x · y)², equation 3.23.

    Each SVM's support vectors and bias are folded into one matrix of `forms` (C, D, D).
    """
    return np.stack([((vectors @ form) * vectors).sum(axis=-1) for form in forms], axis=-1)


def network_scores(features: np.ndarray, weights: Weights) -> np.ndarray:
    """(..., D) to (..., C): a perceptron with one hidden layer."""
    hidden = np.tensordot(features, weights["hidden"], axes=1) + weights["hidden_bias"]
    return np.tensordot(np.maximum(hidden, 0), weights["output"], axes=1) + weights["output_bias"]
