import pytest

from albums.importing import reports
from albums.importing.paths import import_paths
from tests.takeout import write


@pytest.fixture(autouse=True)
def one_thread(settings):
    """Other threads would not see a test's transaction."""
    settings.WORKER_THREADS = 1


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "photos").mkdir()
    return tmp_path / "photos"


@pytest.fixture
def run_import(owner, folder):
    """Writes files into the folder and imports it. Returns the counts that are not zero."""

    def run(files=None, within="", **options):
        write(folder / within, files or {})
        run.batch = import_paths(owner, [folder / within], **options)
        return {state: n for state, n in reports.counts([run.batch])[run.batch.id].items() if n}

    return run
