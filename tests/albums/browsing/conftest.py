import pytest
from django.utils import timezone

from albums.sharing.models import Household, Membership


@pytest.fixture
def shared_library(owner, relative):
    """The relative shares their whole library with the owner, and not the other way round."""
    household = Household.objects.create()
    Membership.objects.create(household=household, user=owner)
    Membership.objects.create(household=household, user=relative, library_shared_at=timezone.now())
