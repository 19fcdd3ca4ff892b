"""Frame times and DOM size while Chromium scrolls the large library."""

from typing import Any

import numpy as np
from playwright.sync_api import Page

from evaluation.metrics import Table
from evaluation.speed.bench import Bench
from evaluation.speed.browser import attached, running_chromium, sign_in

SECONDS = 8
DEVICES: dict[str, dict[str, Any]] = {
    "1280×800": {"viewport": {"width": 1280, "height": 800}},
    "390×844": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}
# Pixels a second; None crosses the whole library, as dragging the scrubber does.
SPEEDS = {"browsing, 1,000 px/s": 1000, "flinging, 5,000 px/s": 5000, "end to end": None}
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


def scroll(page: Page, speed: int | None) -> tuple[str | float, ...]:
    # Unlike the time between frames, the thread's own CPU time leaves out waiting for a core.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    frames, elements = page.evaluate(SCROLL, [speed, SECONDS])
    metrics = {m["name"]: m["value"] for m in devtools.send("Performance.getMetrics")["metrics"]}
    devtools.detach()
    cpu = 1000 * metrics["TaskDuration"] / len(frames)
    page.wait_for_selector(".tile img")
    late = f"{np.mean(np.array(frames) > 25):.1%}"
    return *np.percentile(frames, [50, 95, 99]), late, cpu, max(elements)


def measure(bench: Bench) -> list[Table]:
    library, rows = bench.grown(bench.photos).library, []
    for screen, device in DEVICES.items():
        with running_chromium() as address, attached(address) as browser:
            sign_in(page := browser.new_page(**device), library)
            page.wait_for_selector(".tile img")
            for name, speed in SPEEDS.items():
                page.wait_for_timeout(2000)
                rows.append((screen, name, *scroll(page, speed)))
    return [Table(f"Scrolling {bench.photos:,} photos", COLUMNS, rows)]
