"""Measures of a ranking, and the table that reports them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | int | float]]
    note: str = ""


def average_precision(scores: np.ndarray, relevant: np.ndarray) -> float:
    """Scores (N,) against booleans (N,). Tied photos all take the last rank of their tie."""
    ranked, hits = np.sort(-scores.astype(float)), np.sort(-scores[relevant].astype(float))
    found = np.searchsorted(hits, hits, side="right")
    return float(np.mean(found / np.searchsorted(ranked, hits, side="right")))


def precision_at(count: int, scores: np.ndarray, relevant: np.ndarray) -> float:
    return float(relevant[np.argsort(-scores.astype(float), kind="stable")[:count]].mean())


def precision_and_recall(shown: np.ndarray, relevant: np.ndarray) -> tuple[float, float]:
    """Of two boolean arrays. Showing nothing counts as a precision of zero."""
    hits = (shown & relevant).sum()
    return float(hits / max(shown.sum(), 1)), float(hits / relevant.sum())
