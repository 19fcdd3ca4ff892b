"""Calibrating the chance that a photo has anybody in it."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from evaluation.training.examples import Example
from indexing.extractors.aggregation import people_evidence
from indexing.extractors.weights import Weights


def fit_people(
    examples: Sequence[Example], shares: Sequence[np.ndarray], embeddings: Sequence[np.ndarray]
) -> Weights:
    known = [row for row, example in enumerate(examples) if example.has_people is not None]
    evidence = [people_evidence(shares[row], embeddings[row]) for row in known]
    model = LogisticRegression(C=10, max_iter=1000)
    model.fit(evidence, [examples[row].has_people for row in known])
    return {"people": model.coef_[0], "people_bias": model.intercept_}
