"""Chromium, signed in to a benchmark's library."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Page, sync_playwright

from evaluation.library import PASSWORD, Library


@contextmanager
def owners_timeline(library: Library, **device: Any) -> Iterator[Page]:
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=library.url, **device)
        page.goto("/")
        page.get_by_label("Username").fill("owner")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("button", name="Upload", exact=True).wait_for()
        yield page
