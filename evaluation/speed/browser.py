"""A Chromium that can go on without Playwright, whose watching costs a third of an upload's CPU."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from evaluation.library import PASSWORD, Library, wait_until

_QUIET = "background-networking", "component-update", "sync", "gpu"


@contextmanager
def running_chromium() -> Iterator[str]:
    """Yields the address of its DevTools."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [shutil.which("chromium") or "google-chrome", f"--user-data-dir={profile}"]
        command += ["--headless", "--no-first-run", "--remote-debugging-port=0"]
        command += ["--window-size=1280,800", *(f"--disable-{part}" for part in _QUIET)]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        with subprocess.Popen([*command, "about:blank"], stderr=subprocess.DEVNULL) as process:
            try:
                note = Path(profile) / "DevToolsActivePort"
                port, *_ = wait_until(lambda: note.read_text().split() if note.exists() else [])
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()


@contextmanager
def attached(address: str) -> Iterator[Browser]:
    with sync_playwright() as driver:
        yield driver.chromium.connect_over_cdp(address, is_local=True)


def sign_in(page: Page, library: Library) -> None:
    page.goto(library.url)
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Upload", exact=True).wait_for()
