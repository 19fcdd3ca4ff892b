"""Frame times and DOM size while Chromium scrolls a large library, and the browsing routes' times.

    python -m evaluation.scrolling PHOTO_FOLDER [--photos 100000]

A few files of the folder are imported. The other photos are database rows made in bulk, each with
an address of its own that leads to the thumbnail of one of those files. The library is a scratch
one, in embedded mode.
"""

import argparse
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import APIRequestContext, Error, Page, sync_playwright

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


def tessera(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "tessera", *map(str, arguments)]


@contextmanager
def serving(folder: Path, count: int) -> Iterator[tuple[str, str]]:
    """Yields the address of a server with `count` photos, and its one user's password."""
    with tempfile.TemporaryDirectory() as data:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(TESSERA_DATA=data, TESSERA_FEATURES="classic")
        os.environ["DJANGO_SETTINGS_MODULE"] = "tessera.settings"
        quiet: dict[str, Any] = {"check": True, "stdout": subprocess.PIPE, "text": True}
        password = secrets.token_hex()
        subprocess.run(tessera("add_user", USER), input=password, **quiet)
        subprocess.run(tessera("import_photos", *sorted(folder.rglob("*.jpg"))[:FILES]), **quiet)
        import django

        django.setup()
        from evaluation.large_library import multiply_photos

        multiply_photos(count, repeat({"cell_features": b""}))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        server = subprocess.Popen(tessera("serve", "--port", port), stdout=subprocess.DEVNULL)
        try:
            yield f"http://127.0.0.1:{port}", password
        finally:
            server.terminate()
            server.wait()


def wait_for(requests: APIRequestContext) -> None:
    for _ in range(600):
        with suppress(Error):
            if requests.get("/healthz").ok:
                return
        time.sleep(0.2)
    sys.exit("The server did not start.")


def csrf_header(requests: APIRequestContext) -> dict[str, str]:
    cookies = requests.storage_state()["cookies"]
    return {"X-CSRFToken": next(c["value"] for c in cookies if c["name"] == "csrftoken")}


def time_routes(requests: APIRequestContext) -> None:
    options: dict[str, Any] = {"headers": csrf_header(requests), "fail_on_status_code": True}
    print("\n| Request | Median of 5, ms |\n|---|---|")
    for route, body in ROUTES.items():
        method, times = "GET" if body is None else "POST", []
        for _ in range(6):
            start = time.perf_counter()
            requests.fetch(f"/api/v1/{route}", method=method, data=body, **options)
            times.append(time.perf_counter() - start)
        print(f"| `{method} {route}` | {1000 * np.median(times[1:]):.0f} |", flush=True)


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
    with serving(options.folder, options.photos) as (url, password), sync_playwright() as driver:
        requests = driver.request.new_context(base_url=url)
        wait_for(requests)
        credentials = {"username": USER, "password": password}
        requests.get("/api/v1/session")
        requests.post("/api/v1/session", data=credentials, headers=csrf_header(requests))
        print(f"{options.photos:,} photos, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        time_routes(requests)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        print("\n|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
        for screen, device in DEVICES.items():
            page = browser.new_page(base_url=url, storage_state=requests.storage_state(), **device)
            page.goto("/")
            page.wait_for_selector(".tile img")
            for name, speed in SPEEDS.items():
                page.wait_for_timeout(2000)
                print(f"| {screen} | {name} | {scroll(page, speed)} |", flush=True)
            page.close()


if __name__ == "__main__":
    main()
