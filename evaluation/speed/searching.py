"""Each kind of search over a large library, as a whole HTTP request."""

import random
from collections.abc import Callable
from functools import partial
from statistics import mean, median
from typing import Any

from evaluation import corpus
from evaluation.library import Api, wait_until
from evaluation.metrics import Table
from evaluation.speed.bench import Bench, Family, ask, seconds
from evaluation.speed.peers import pgvector_ms

Query = dict[str, Any]

QUERIES = 21
CONCEPTS = ("sky", "water", "people", "foliage", "building", "ground/grass", "mountain")
THINGS = "dog ball bicycle hat boat tree child car bench flag rock fence snow guitar horse"
THINGS += " cat kite shoe chair lamp window table bag umbrella sign bottle helmet rope wall baby"
TARGETS = {"Layout of three icons": 3, "Words": 2, "Event": 2, "Three examples": 2}
TARGETS |= {"Words that name the home town": 2, "Words within two months": 2}
SHORTLISTED = ("Words", "Word icon", "A box as the example")


def teach_event(api: Api, examples: list[str]) -> Query:
    return {"event": ask(api, "events", {"name": "Grandma's", "examples": examples}).json()["id"]}


def teach_icon(api: Api, examples: list[str]) -> Query:
    """Returns once the icon has been taken through the whole library."""
    boxes = [{"photo": photo, "box": [0.25, 0.25, 0.75, 0.75]} for photo in examples[:5]]
    name = f"Ours {len(ask(api, 'icons').json())}"
    icon = ask(api, "icons", {"name": name, "examples": boxes}).json()["id"]
    wait_until(lambda: all(one["progress"] == 1 for one in ask(api, "icons").json()), 1800)
    return {"layout": [[{"icon": icon, "box": [0, 0, 0.5, 1]}]]}


def dogs(api: Api) -> list[str]:
    found = ask(api, "search", {"text": "a dog", "min_score": 0, "limit": 10}).json()["results"]
    return [tile["id"] for tile in found]


def searches(bench: Bench, api: Api) -> dict[str, list[Query]]:
    """Seeded queries of each kind. They differ, so that no cache of answers could help."""
    chance, captions = random.Random(0), [five[-1] for five in corpus.captions(bench.shared)]
    photos = [tile["id"] for tile in ask(api, "search", {"limit": 1000}).json()["results"]]
    event, icon = teach_event(api, dogs(api)), teach_icon(api, dogs(api))["layout"][0][0]

    def box() -> list[float]:
        left, top = chance.uniform(0, 0.5), chance.uniform(0, 0.5)
        return [left, top, chance.uniform(left + 0.3, 1), chance.uniform(top + 0.3, 1)]

    def layout() -> Query:
        terms = [{"concept": concept, "box": box()} for concept in chance.sample(CONCEPTS, 3)]
        return {"layout": [[*terms[:2], terms[2] | {"not": True}]]}

    def in_two_months() -> Query:
        year = chance.randint(2012, 2024)
        return {"text": thing(), "taken_from": f"{year}-06-01", "taken_to": f"{year}-07-31"}

    thing = partial(chance.choice, THINGS.split())
    kinds: dict[str, Callable[[], Query]] = {
        "Layout of three icons": layout,
        "Words": lambda: {"text": chance.choice([thing(), chance.choice(captions)])},
        "Words that name the home town": lambda: {"text": "Lisbon"},
        "Words within two months": in_two_months,
        "Event": lambda: event,
        "Three examples": lambda: {"examples": chance.sample(photos, 3)},
        "Word icon": lambda: {"layout": [[{"word": thing(), "box": box()}]]},
        "Taught icon": lambda: {"layout": [[icon | {"box": box()}]]},
        "A box as the example": lambda: {"region": {"photo": chance.choice(photos), "box": box()}},
        "Same layout": lambda: {"examples": chance.sample(photos, 1), "similar": "layout"},
    }
    return {k: [make() | {"min_score": 0} for _ in range(QUERIES)] for k, make in kinds.items()}


def search_ms(api: Api, queries: list[Query]) -> float:
    """The median, after a first round that encodes the phrases."""
    for query in queries:
        ask(api, "search", query)
    return 1000 * median(seconds(partial(ask, api, "search", query)) for query in queries)


def _recalls(bench: Bench, family: Family, kinds: dict[str, list[Query]]) -> dict[str, str]:
    recalls = (
        bench.inside(family.library, "shortlist_recall", family.owner.token, kinds[kind])
        for kind in SHORTLISTED
    )
    return {k: f"{mean(r):.3f}, {min(r):.2f}" for k, r in zip(SHORTLISTED, recalls, strict=True)}


def measure(bench: Bench) -> list[Table]:
    family = bench.grown(bench.photos)
    own, relatives = searches(bench, family.owner), searches(bench, family.relative)
    scan = pgvector_ms(bench.pgvector, bench.photos)
    times = {
        k: (search_ms(family.owner, own[k]), search_ms(family.relative, relatives[k])) for k in own
    }
    recalls = _recalls(bench, family, own)
    rows = [
        (kind, *both, scan / max(both), TARGETS.get(kind, 1), recalls.get(kind, ""))
        for kind, both in times.items()
    ]
    columns = ("Search", "Owner, ms", "Relative, ms", "Times faster", "Target", "Recall, least")
    note = f"pgvector's SQL alone took {scan:.1f} ms. The ratio is that of the slower of the two."
    return [Table(f"The first 100 results among {bench.photos:,} photos", columns, rows, note)]
