from itertools import count

import pytest


@pytest.fixture
def stored(tmp_path):
    """Write bytes as the library stores them: under a name that says nothing."""
    numbers = count()

    def store(data):
        path = tmp_path / str(next(numbers))
        path.write_bytes(data)
        return path

    return store
