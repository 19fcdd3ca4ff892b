"""Other file types, a first view, teaching, a zip and a backup, each small and large."""

from functools import partial

from evaluation.metrics import Table
from evaluation.speed.bench import SMALL, Bench, ask, seconds, start_up_seconds
from evaluation.speed.searching import dogs, teach_event, teach_icon

KINDS = {"HEIC": "heic/*.heic", "RAW": "raw/*.dng", "MP4 and MOV": "video/*.m[op][v4]"}
SIZES = (2, 100)


def _times(bench: Bench, size: int) -> dict[str, float]:
    library, times = bench.library(), {}
    api = library.add_user("owner")
    for kind, pattern in KINDS.items():
        folder = bench.copies(sorted((bench.shared / "camera-files").glob(pattern)), size)
        times[f"import_photos: {kind}"] = seconds(partial(library.run, "import_photos", folder))
    folder = bench.camera_jpegs(size)
    times["import_photos: JPEG"] = seconds(partial(library.run, "import_photos", folder))
    library.start("--no-worker")
    tiles = ask(api, "search", {"kind": "photo", "limit": 1000}).json()["results"]
    ids = [tile["id"] for tile in tiles if tile["filename"].endswith(".jpg")]
    ask(api, f"photos/{ids[0]}/preview")
    times["First view of a JPEG"] = seconds(partial(ask, api, f"photos/{ids[1]}/preview"))
    zipped = ask(api, "downloads", {"photos": ids}).json()["url"].removeprefix("/api/v1/")
    times["Zip of the JPEGs"] = seconds(partial(ask, api, zipped))
    library.stop()
    back_up = partial(library.run, "backup", bench.new_folder())
    return times | {"First backup of all four": seconds(back_up), "Next backup": seconds(back_up)}


def _in_library(bench: Bench, photos: int) -> dict[str, float]:
    family = bench.grown(photos)
    times = {"Start-up to the first search": start_up_seconds(family)}
    api, examples = family.owner, dogs(family.owner)
    times["Teaching an event, and its first search"] = seconds(
        lambda: ask(api, "search", teach_event(api, examples))
    )
    times["Teaching an icon, and its first search"] = seconds(
        lambda: ask(api, "search", teach_icon(api, examples))
    )
    times["Backup of the database"] = seconds(
        partial(family.library.run, "backup", bench.new_folder())
    )
    return times


def _table(title: str, unit: str, by_size: dict[int, dict[str, float]]) -> Table:
    small, large = by_size.values()
    columns = ("Seconds for", *(f"{size:,} {unit}" for size in by_size))
    return Table(title, columns, [(work, small[work], large[work]) for work in small])


def measure(bench: Bench) -> list[Table]:
    bench.stop_servers()
    of_files = {size: _times(bench, size) for size in SIZES}
    in_library = {photos: _in_library(bench, photos) for photos in (SMALL, bench.photos)}
    return [
        _table("Work on files", "files", of_files),
        _table("Work on a library", "photos", in_library),
    ]
