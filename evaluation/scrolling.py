"""Frame times and DOM size while Chromium scrolls a large library, and the browsing routes' times.

    python -m evaluation.scrolling PHOTO_FOLDER [--photos 100000]

A few files of the folder are imported. The other photos are database rows made in bulk, each with
an address of its own that leads to the thumbnail of one of those files. The library is a scratch
one, in embedded mode.
"""

import argparse
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Page, sync_playwright

from evaluation.library import EMBEDDED, PASSWORD, Api, scratch_library

USER = "scroller"
FILES = 24
SECONDS = 8
DEVICES: dict[str, dict[str, Any]] = {
    "1280×800": {"viewport": {"width": 1280, "height": 800}},
    "390×844": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}
# Pixels a second; None crosses the whole library, as dragging the scrubber does.
SPEEDS = {"browsing, 1,000 px/s": 1000, "flinging, 5,000 px/s": 5000, "end to end": None}
ROUTES: dict[str, dict[str, Any] | None] = {
    "timeline": {},
    "moments": None,
    "moments?before=2015-06-01": None,
    "moments/on-this-day?day=2026-07-14": None,
    "people": None,
    "places": None,
    "map": {"zoom": 2},
    "search": {"place": "lisbon"},
    "duplicates": None,
}
COLUMNS = ["Screen", "Scrolling", "Median frame, ms", "95%", "99%", "Late frames"]
COLUMNS += ["CPU a frame, ms", "Most elements"]
SCROLL = """([speed, seconds]) => new Promise((resolve) => {
  const frames = [], elements = [];
  speed ??= (document.documentElement.scrollHeight - scrollY) / seconds;
  let start, last;
  requestAnimationFrame(function frame(now) {
    start ??= now;
    if (last) frames.push(now - last);
    scrollBy(0, (speed * (now - (last ?? now))) / 1000);
    if (frames.length % 10 === 0) elements.push(document.getElementsByTagName("*").length);
    last = now;
    if (now - start < seconds * 1000) requestAnimationFrame(frame);
    else resolve([frames, elements]);
  });
})"""


def grow(count: int) -> None:
    """Runs in the library's own shell."""
    from evaluation.large_library import multiply_photos

    multiply_photos(count, repeat({"cell_features": b""}))


@contextmanager
def serving(folder: Path, count: int) -> Iterator[Api]:
    """Yields a client of a server with `count` photos."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        scratch_library(Path(scratch), **EMBEDDED, TESSERA_FEATURES="classic") as library,
    ):
        api = library.add_user(USER)
        library.run("import_photos", *sorted(folder.rglob("*.jpg"))[:FILES])
        command = f"from evaluation.scrolling import grow; grow({count})"
        library.run("shell", "--command", command, seconds=7200)
        library.start()
        yield api


def time_routes(api: Api) -> None:
    print("\n| Request | First, ms | Median of the next 5, ms |\n|---|---|---|")
    for route, body in ROUTES.items():
        method, times = "GET" if body is None else "POST", []
        for _ in range(6):
            start = time.perf_counter()
            api.request(method, route, json=body).raise_for_status()
            times.append(1000 * (time.perf_counter() - start))
        print(f"| `{method} {route}` | {times[0]:.0f} | {np.median(times[1:]):.0f} |", flush=True)


def scroll(page: Page, speed: int | None) -> str:
    # Unlike the time between frames, the thread's own CPU time leaves out waiting for a core.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    frames, elements = page.evaluate(SCROLL, [speed, SECONDS])
    metrics = {m["name"]: m["value"] for m in devtools.send("Performance.getMetrics")["metrics"]}
    devtools.detach()
    cpu = 1000 * metrics["TaskDuration"] / len(frames)
    page.wait_for_selector(".tile img")
    times = " | ".join(f"{ms:.1f}" for ms in np.percentile(frames, [50, 95, 99]))
    return f"{times} | {np.mean(np.array(frames) > 25):.1%} | {cpu:.1f} | {max(elements):,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder with some JPEG files")
    parser.add_argument("--photos", type=int, default=100_000)
    options = parser.parse_args()
    if not any(options.folder.rglob("*.jpg")):
        parser.error(f"{options.folder} holds no .jpg file.")
    with serving(options.folder, options.photos) as api, sync_playwright() as driver:
        print(f"{options.photos:,} photos, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        time_routes(api)
        url = api.library.url
        session = api.post("session", json={"username": USER, "password": PASSWORD}).cookies
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        print("\n|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
        for screen, device in DEVICES.items():
            page = browser.new_page(base_url=url, **device)
            page.context.add_cookies(
                [{"name": c.name, "value": str(c.value), "url": url} for c in session]
            )
            page.goto("/")
            page.wait_for_selector(".tile img")
            for name, speed in SPEEDS.items():
                page.wait_for_timeout(2000)
                print(f"| {screen} | {name} | {scroll(page, speed)} |", flush=True)
            page.close()


if __name__ == "__main__":
    main()
