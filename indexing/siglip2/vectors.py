"""Directions in the space that photos and words share."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors (..., dimensions) scaled to length one. A zero vector stays zero."""
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12)
