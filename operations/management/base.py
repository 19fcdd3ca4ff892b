from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from accounts.models import User
from accounts.users import find_user
from operations.library.damage import DatabaseDamaged, is_damage
from operations.library.databases import library_damage
from operations.library.opening import open_library
from operations.library.snapshots import keep_daily_snapshot
from operations.recovery.clearing import open_to_fill


class LibraryCommand(BaseCommand):
    """A command that works on the library, which it checks and upgrades first."""

    requires_system_checks = []
    creates_library = False
    # It also works on a library that cannot be written.
    reads_only = False
    # It brings a database back, so it also runs where that is lost or damaged.
    fills_library = False

    def execute(self, *args: Any, **options: Any) -> Any:
        if self.fills_library:
            open_to_fill(creates=self.creates_library)
        else:
            open_library(creates=self.creates_library, reads_only=self.reads_only)
        try:
            output = super().execute(*args, **options)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        except DatabaseError as error:
            if is_damage(error) and (reason := library_damage()):
                raise DatabaseDamaged(reason) from error
            raise
        if not self.reads_only:
            keep_daily_snapshot()
        return output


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
