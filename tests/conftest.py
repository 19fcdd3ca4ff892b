import hypothesis
import pytest
from django.conf import settings
from rest_framework.test import APIClient

from accounts.users import create_user
from evaluation.library import PASSWORD, scratch_library
from indexing.siglip2.prepare import prepare

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--forbid-skips", action="store_true", help="fail a test that skips")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    is_forbidden = item.config.getoption("forbid_skips") and not item.get_closest_marker("may_skip")
    if report.skipped and is_forbidden:
        report.outcome, report.longrepr = "failed", f"This test may not skip. {report.longrepr[2]}"
    return report


def client_of(user):
    client = APIClient()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def owner(db):
    """The administrator, and the owner of the photos in most tests."""
    return create_user("owner", PASSWORD)


@pytest.fixture
def relative(owner):
    return create_user("relative", PASSWORD)


@pytest.fixture
def outsider(owner):
    return create_user("outsider", PASSWORD)


@pytest.fixture
def api(owner):
    """A client signed in as the owner."""
    return client_of(owner)


@pytest.fixture(scope="session")
def models():
    """The models folder, with the real model ready in it."""
    prepare(settings.MODELS_DIR)
    return settings.MODELS_DIR


@pytest.fixture
def library(tmp_path):
    """An empty library on `classic` features, with no server running yet."""
    with scratch_library(tmp_path) as library:
        yield library


@pytest.fixture(scope="session")
def server(tmp_path_factory, models):
    """One running server with the real model. Tests keep apart by using users of their own."""
    with scratch_library(tmp_path_factory.mktemp("server"), TESSERA_FEATURES="siglip2") as library:
        library.run("add_user", "admin", input=PASSWORD)
        yield library.start()
