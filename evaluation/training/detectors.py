"""Rebuild the detectors that ship with the package."""

from pathlib import Path

from evaluation.training import network, svms
from evaluation.training.examples import load_examples
from indexing.extractors.weights import save_weights


def train(shared: Path, models: Path) -> None:
    examples = load_examples(shared, models)
    save_weights("siglip2", network.fit(examples))
    save_weights("classic", svms.fit(examples))
