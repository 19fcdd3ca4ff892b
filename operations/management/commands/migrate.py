from typing import Any

from django.core.management.commands import migrate

from operations.library.opening import open_library


class Command(migrate.Command):
    help = "Upgrade the database. Every command does this by itself."

    def execute(self, *args: Any, **options: Any) -> Any:
        # Django's test runner calls it too, on a database that belongs to no library.
        if self._called_from_command_line:  # type: ignore[attr-defined]
            open_library(creates=True, reads_only=False)
        return super().execute(*args, **options)
