from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from accounts.models import User
from accounts.users import find_user
from tessera.safety.upgrade import upgrade_library


class LibraryCommand(BaseCommand):
    """A command that works on the library, which it creates or upgrades first."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        upgrade_library()
        try:
            return super().execute(*args, **options)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error


def user_named(name: str | None) -> User:
    """The named user or, with no name, the only one."""
    names = list(User.objects.order_by("username").values_list("username", flat=True))
    if not names:
        raise CommandError("There are no users yet. Make one with: ./run add_user NAME")
    if name is None and len(names) > 1:
        raise CommandError(f"Choose a user with --user: {', '.join(names)}")
    user = find_user(names[0] if name is None else name)
    if user is None:
        raise CommandError(f"There is no user called {name}. The users are: {', '.join(names)}")
    return user
