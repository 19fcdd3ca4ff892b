from typing import Any

from operations.management.base import LibraryCommand
from tessera.schedule import run_schedule


class Command(LibraryCommand):
    help = "Run the hourly chores and scheduled backups. `serve` does this by itself."
    creates_library = True

    def handle(self, **options: Any) -> None:
        run_schedule()
