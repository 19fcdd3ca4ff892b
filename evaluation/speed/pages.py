"""The requests behind the main pages, in a small library and in a large one."""

from functools import partial
from statistics import median
from typing import Any

from evaluation.metrics import Table
from evaluation.speed.bench import SMALL, Bench, Family, ask, median_ms, seconds
from evaluation.speed.searching import teach_event

CHANGES = 5
MAIN: dict[str, tuple[str, dict[str, Any] | None]] = {
    "Timeline: months": ("timeline", {}),
    "Timeline: 100 photos": ("search", {}),
    "Album": ("albums/{album}/photos", None),
    "Explore": ("explore", None),
    "Map": ("map", {"zoom": 2}),
    "Status": ("status", None),
}
OTHERS: dict[str, tuple[str, dict[str, Any] | None]] = {
    "Moments": ("moments", None),
    "On this day": ("moments/on-this-day?day=2026-07-14", None),
    "People": ("people", None),
    "Places": ("places", None),
    "A place's photos": ("search", {"place": "paris"}),
    "Completions": ("search/suggestions?text=guit", None),
    "Duplicates": ("duplicates", None),
}


def _times(bench: Bench, family: Family) -> dict[str, tuple[float, float, float, int]]:
    """For each page: at first, as a rule, and after a photo was hidden; then its SQL queries."""
    api = family.owner
    ids = [tile["id"] for tile in ask(api, "search", {"limit": 400}).json()["results"]]
    album = ask(api, "albums", {"name": "Summer", "photos": ids[:200]}).json()["id"]
    teach_event(api, ids[:10])
    requests = {page: (r.format(album=album), body) for page, (r, body) in (MAIN | OTHERS).items()}

    def after_a_change(request: partial) -> float:
        ask(api, "hidden", {"photos": [ids.pop()], "hidden": True})
        return 1000 * seconds(request)

    times = []
    for route, body in requests.values():
        request = partial(ask, api, route, body)
        first, usual = 1000 * seconds(request), median_ms(request)
        times.append((first, usual, median(after_a_change(request) for _ in range(CHANGES))))
    queries = bench.inside(family.library, "count_queries", api.token, list(requests.values()))
    return {page: (*t, count) for page, t, count in zip(requests, times, queries, strict=True)}


def measure(bench: Bench) -> list[Table]:
    small, large = (_times(bench, bench.grown(photos)) for photos in (SMALL, bench.photos))

    def row(page: str) -> tuple[str | float, ...]:
        pairs = (
            f"{round(a, 1):g} → {round(b, 1):g}"
            for a, b in zip(small[page], large[page], strict=True)
        )
        first, usual, changed, queries = pairs
        return page, usual, large[page][1] / small[page][1], queries, changed, first

    columns = ("Page", "ms", "Ratio", "SQL queries", "After a change, ms", "First use, ms")
    sizes = f"{SMALL:,} → {bench.photos:,} photos"
    target = "The target is a ratio of at most 2, with as many queries."
    return [
        Table(f"Main pages, {sizes}", columns, list(map(row, MAIN)), target),
        Table(f"Other pages, {sizes}", columns, list(map(row, OTHERS))),
    ]
