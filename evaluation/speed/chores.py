"""Other file types, a first view, teaching, a zip and a backup, each small and large."""

from functools import partial

from evaluation.metrics import Table
from evaluation.speed.bench import Bench, ask, seconds

KINDS = {"HEIC": "heic/*.heic", "RAW": "raw/*.dng", "MP4 and MOV": "video/*.m[op][v4]"}
SIZES = (2, 40)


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

    def teach() -> None:
        event = ask(api, "events", {"name": "Grandma's", "examples": ids}).json()["id"]
        ask(api, "search", {"event": event})

    times["Teaching an event, and its first search"] = seconds(teach)
    zipped = ask(api, "downloads", {"photos": ids}).json()["url"].removeprefix("/api/v1/")
    times["Zip of the JPEGs"] = seconds(partial(ask, api, zipped))
    library.stop()
    back_up = partial(library.run, "backup", bench.new_folder())
    return times | {"First backup of all four": seconds(back_up), "Next backup": seconds(back_up)}


def measure(bench: Bench) -> list[Table]:
    bench.stop_servers()
    small, large = (_times(bench, size) for size in SIZES)
    columns = ("Seconds for", *(f"{size} files" for size in SIZES))
    return [Table("Other work", columns, [(work, small[work], large[work]) for work in small])]
