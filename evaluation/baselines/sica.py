"""The Supervised Incremental Clustering Architecture (thesis 3.8): one example at a time."""

import numpy as np

from indexing.siglip2.vectors import unit


class Sica:
    """Prototypes in D dimensions, each the mean of the examples it has won, compared by cosine."""

    def __init__(self, dimensions: int, threshold: float = 0.5) -> None:
        self.threshold = threshold
        self.prototypes = np.empty((0, dimensions), np.float32)
        self.labels: list[int] = []
        self.counts: list[int] = []

    def learn(self, example: np.ndarray, label: int) -> None:
        """Move the nearest prototype toward the example (D,), or start a new one: 3.34 to 3.39.

        Equation 3.35 has "or" between its conditions. That would let an example of one class drag
        away the prototype of another, so here both must hold.
        """
        if self.labels:
            likeness = self._likeness(example)
            nearest = int(likeness.argmax())
            if self.labels[nearest] == label and likeness[nearest] > self.threshold:
                self.counts[nearest] += 1
                step = (example - self.prototypes[nearest]) / self.counts[nearest]
                self.prototypes[nearest] += step
                return
        self.prototypes = np.vstack([self.prototypes, example], dtype=np.float32)
        self.labels.append(label)
        self.counts.append(1)

    def scores(self, vectors: np.ndarray, classes: int) -> np.ndarray:
        """(..., D) to (..., classes): the cosine to each class's nearest prototype, or else -1."""
        likeness, labels = self._likeness(vectors), np.array(self.labels)
        nearest = [likeness[..., labels == n].max(axis=-1, initial=-1) for n in range(classes)]
        return np.stack(nearest, axis=-1)

    def _likeness(self, vectors: np.ndarray) -> np.ndarray:
        return unit(vectors.astype(np.float32)) @ unit(self.prototypes).T
