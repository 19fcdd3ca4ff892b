import pytest

from accounts.users import create_user
from tests.family import in_one_household


@pytest.fixture
def cousin(owner, relative):
    """The third member of a household that `owner` heads and `relative` is in."""
    cousin = create_user("cousin", None)
    in_one_household(owner, relative, cousin)
    return cousin
