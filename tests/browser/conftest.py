import shutil
import subprocess
import sys
from uuid import uuid4

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from evaluation.library import PASSWORD

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium or, where there is none, Playwright's own."""
    installed = shutil.which("chromium") or shutil.which("google-chrome")
    if not installed:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed)


@pytest.fixture
def new_page(browser):
    """Opens pages in fresh profiles, and fails the test on any script error or CSP violation."""
    contexts, errors = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(url, device=DESKTOP, **options):
        contexts.append(browser.new_context(base_url=url, **device, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", note_violation)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def sign_in(page, name):
    page.request.get("/api/v1/session")
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    token = cookies[settings.CSRF_COOKIE_NAME]
    credentials = {"username": name, "password": PASSWORD}
    assert page.request.post("/api/v1/session", data=credentials, headers={"X-CSRFToken": token}).ok
    return page


def new_member(server, kind="member"):
    """A new user of the shared server: a REST client, with their `name` on it."""
    name = f"{kind}-{uuid4().hex[:6]}"
    client = server.add_user(name)
    client.name = name
    return client


@pytest.fixture
def member(server):
    return new_member(server)


@pytest.fixture
def page(new_page, server, member):
    """A desktop page signed in as `member`."""
    return sign_in(new_page(server.url), member.name)


@pytest.fixture
def phone(new_page, server, member):
    return sign_in(new_page(server.url, PHONE), member.name)
