import pytest

from tests.operations.libraries import write_pictures


@pytest.fixture
def filled(library, tmp_path):
    """A library of three pictures, from the folder `photos`, with its owner's client as `api`."""
    library.api = library.add_user("owner")
    library.run("import_photos", write_pictures(tmp_path / "photos", range(3)))
    return library
