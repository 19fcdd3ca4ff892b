import pytest
from django.db import transaction

from tests.access.scene import Scene


@pytest.fixture(scope="module")
def scene(django_db_setup, django_db_blocker):
    """Built once for a module, all of whose tests must be marked `django_db`."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield Scene()
        transaction.set_rollback(True)
