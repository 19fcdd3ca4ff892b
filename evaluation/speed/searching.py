"""Each kind of search over a large library, as a whole HTTP request."""

from functools import partial
from typing import Any

from evaluation.library import Api
from evaluation.metrics import Table
from evaluation.speed.bench import Bench, ask, median_ms
from evaluation.speed.peers import pgvector_ms

LAYOUT = [
    {"concept": "sky", "box": [0, 0, 1, 0.33]},
    {"concept": "water", "box": [0, 0.6, 1, 1]},
    {"concept": "people", "box": [0, 0, 1, 1], "not": True},
]


def searches(api: Api) -> dict[str, tuple[dict[str, Any], int]]:
    """Each kind's query, and how many times faster than the scan it should be."""
    found = ask(api, "search", {"text": "a dog", "min_score": 0, "limit": 10}).json()["results"]
    ids = [tile["id"] for tile in found]
    event = ask(api, "events", {"name": "Walks", "examples": ids}).json()["id"]
    return {
        "Layout of three icons": ({"layout": [LAYOUT]}, 3),
        "Words": ({"text": "children on a beach"}, 2),
        "Event": ({"event": event}, 2),
        "Three examples": ({"examples": ids[:3]}, 2),
        "Word icon": ({"layout": [[{"word": "dog", "box": [0, 0, 0.5, 1]}]]}, 1),
        "Same layout": ({"examples": ids[:1], "similar": "layout"}, 1),
    }


def measure(bench: Bench) -> list[Table]:
    scan = pgvector_ms(bench.pgvector, bench.photos)
    api = bench.grown(bench.photos)
    rows: list[tuple[str, float, float | str, str]] = [("pgvector, the SQL alone", scan, "", "")]
    for kind, (query, target) in searches(api).items():
        took = median_ms(partial(ask, api, "search", query | {"min_score": 0}))
        rows.append((kind, took, scan / took, f"{target} ×"))
    title = f"The first 100 results among {bench.photos:,} photos"
    return [Table(title, ("Search", "Median ms", "Times faster", "Target"), rows)]
