"""The trained arrays that ship with the package, one file for each feature extractor."""

from pathlib import Path

import numpy as np

Weights = dict[str, np.ndarray]


def weights_path(extractor: str) -> Path:
    return Path(__file__).with_name(f"{extractor}.npz")


def load_weights(extractor: str) -> Weights:
    with np.load(weights_path(extractor)) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays}


def save_weights(extractor: str, weights: Weights) -> None:
    halves: dict = {name: array.astype(np.float16) for name, array in weights.items()}
    np.savez_compressed(weights_path(extractor), **halves)
