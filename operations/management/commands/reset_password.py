from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from accounts.passwords import reset_path
from operations.management.base import LibraryCommand, user_named


class Command(LibraryCommand):
    help = "Print a one-time link at which a user chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the user")

    def handle(self, *, name: str, **options: Any) -> None:
        server = settings.PUBLIC_URL or "http://127.0.0.1:8000"
        self.stdout.write(server + reset_path(user_named(name)))
