"""Tables with precision-recall curves, and one self-contained HTML page of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import cycle

import numpy as np

from evaluation.metrics import Table

RECALLS = np.linspace(0, 1, 21)

_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888")
_DASHES = ("none", "7 3", "2 3")
_LEFT, _TOP, _WIDTH, _HEIGHT = 50, 10, 400, 300
_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
section { overflow-x: auto; margin-bottom: 2rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .7rem; border-bottom: 1px solid #8884; text-align: right }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
svg { min-width: 36rem; font-size: 12px; fill: currentColor }
"""


@dataclass(frozen=True)
class PlottedTable(Table):
    curves: Mapping[str, np.ndarray] = field(default_factory=dict)
    """For each method, its precision at RECALLS."""


def precision_curve(scores: np.ndarray, relevant: np.ndarray) -> np.ndarray:
    """At each of RECALLS, the best precision of any cutoff that recalls at least that much."""
    ranked, hits = np.sort(-scores), np.sort(-scores[relevant])
    precision = np.searchsorted(hits, hits, "right") / np.searchsorted(ranked, hits, "right")
    best = np.maximum.accumulate(precision[::-1])[::-1]
    return best[np.ceil(RECALLS * len(hits) - 1e-9).astype(int).clip(1) - 1]


def cell_text(value: str | int | float) -> str:
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def html_report(tables: Iterable[Table]) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Tessera search quality</title><style>{_STYLE}</style>"
        f"<main><h1>Search quality</h1>{''.join(map(_section, tables))}</main></html>\n"
    )


def _section(table: Table) -> str:
    rows = _row("th", table.columns) + "".join(_row("td", row) for row in table.rows)
    plot = _plot(table) if isinstance(table, PlottedTable) else ""
    title, note = escape(table.title), escape(table.note)
    return f"\n<section><h2>{title}</h2><table>{rows}</table><p>{note}</p>{plot}</section>"


def _row(tag: str, values: Sequence[str | int | float]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell_text(v))}</{tag}>' for v in values)}</tr>"


def _plot(table: PlottedTable) -> str:
    right, bottom = _LEFT + _WIDTH, _TOP + _HEIGHT
    parts = [
        _text(_LEFT + _WIDTH / 2, bottom + 36, "Recall", "middle"),
        f'<g transform="rotate(-90)">{_text(-_TOP - _HEIGHT / 2, 14, "Precision", "middle")}</g>',
    ]
    for tick in np.linspace(0, 1, 6):
        x, y = _LEFT + _WIDTH * tick, bottom - _HEIGHT * tick
        parts += [
            f'<path d="M{x:.0f} {_TOP}V{bottom}M{_LEFT} {y:.0f}H{right}" stroke="#8884"/>',
            _text(x, bottom + 18, f"{tick:.1f}", "middle"),
            _text(_LEFT - 8, y + 4, f"{tick:.1f}", "end"),
        ]
    styles = zip(table.curves.items(), cycle(_COLOURS), cycle(_DASHES), strict=False)
    for number, ((name, curve), colour, dashes) in enumerate(styles):
        places = zip(_LEFT + _WIDTH * RECALLS, bottom - _HEIGHT * curve, strict=True)
        line, key = " ".join(f"{x:.0f},{y:.1f}" for x, y in places), _TOP + 10 + 22 * number
        parts += [
            f'<path d="M{line} M{right + 16},{key} h28" fill="none" stroke="{colour}" '
            f'stroke-width="2" stroke-dasharray="{dashes}"/>',
            _text(right + 52, key + 4, name, "start"),
        ]
    label = escape(f"Precision against recall: {table.title}")
    return f'<svg viewBox="0 0 780 355" role="img" aria-label="{label}">{"".join(parts)}</svg>'


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'
