"""The requests behind the main pages, in a small library and in a large one."""

from functools import partial
from typing import Any

from evaluation.library import Api
from evaluation.metrics import Table
from evaluation.speed.bench import Bench, ask, median_ms

SMALL = 1000


def _times(api: Api) -> dict[str, float]:
    ids = [tile["id"] for tile in ask(api, "search", {"limit": 200}).json()["results"]]
    album = ask(api, "albums", {"name": "Summer", "photos": ids}).json()["id"]
    requests: dict[str, tuple[str, dict[str, Any] | None]] = {
        "Timeline: months": ("timeline", {}),
        "Timeline: 100 photos": ("search", {}),
        "Album": (f"albums/{album}/photos", None),
        "Explore": ("explore", None),
        "Map": ("map", {"zoom": 2}),
        "Status": ("status", None),
    }
    return {page: median_ms(partial(ask, api, *asked), 9) for page, asked in requests.items()}


def measure(bench: Bench) -> list[Table]:
    small, large = _times(bench.grown(SMALL)), _times(bench.grown(bench.photos))
    rows = [(page, small[page], large[page], large[page] / small[page]) for page in small]
    columns = ("Page", f"{SMALL:,} photos, ms", f"{bench.photos:,} photos, ms", "Ratio")
    return [Table("Pages", columns, rows, "The target is a ratio of at most 2.")]
