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
    truth = [examples[row].has_people for row in known]
    model = LogisticRegression(max_iter=1000)
    # The weights stand for `C`, which scikit-learn 1.10 deprecates for a name that 1.9 lacks.
    model.fit(evidence, truth, sample_weight=np.full(len(known), 10.0))
    return {"people": model.coef_[0], "people_bias": model.intercept_}
