"""Searches and memory in the large library, and in one ten times its size."""

from evaluation.metrics import Table
from evaluation.speed.bench import SMALL, Bench, megabytes, start_up_seconds
from evaluation.speed.searching import search_ms, searches

MEMORY = "Memory beyond that of 1,000 photos, MB"


def _figures(bench: Bench, photos: int) -> dict[str, float]:
    bench.stop_servers()
    family = bench.grown(photos)
    kinds = searches(bench, family.owner)
    figures = {"Start-up to the first search, s": start_up_seconds(family)}
    figures |= {f"{kind}, ms": search_ms(family.owner, kinds[kind]) for kind in kinds}
    return figures | {MEMORY: megabytes(family.library)[0]}


def measure(bench: Bench) -> list[Table]:
    sizes = (SMALL, bench.photos, 10 * bench.photos)
    small, large, huge = (_figures(bench, photos) for photos in sizes)
    bench.stop_servers()
    for figures in (large, huge):
        figures[MEMORY] -= small[MEMORY]
    rows = [(name, large[name], huge[name], huge[name] / large[name]) for name in large]
    columns = ("", *(f"{photos:,} photos" for photos in sizes[1:]), "Ratio")
    return [Table("Ten times the photos", columns, rows, "The target is a ratio of at most 10.")]
