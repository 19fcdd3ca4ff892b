import pytest
from django.utils import timezone

from accounts.users import create_user
from albums.models import Household, Membership
from tests.family import in_one_household


@pytest.fixture
def shared_library(owner, relative):
    """The relative shares their whole library with the owner, and not the other way round."""
    household = Household.objects.create()
    Membership.objects.create(household=household, user=owner)
    Membership.objects.create(household=household, user=relative, library_shared_at=timezone.now())


@pytest.fixture
def cousin(owner, relative):
    """The third member of a household that `owner` heads and `relative` is in."""
    cousin = create_user("cousin", None)
    in_one_household(owner, relative, cousin)
    return cousin
