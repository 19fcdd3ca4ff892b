from typing import Any

from django.core.management import CommandParser

from accounts.tokens import create_token
from operations.management.base import LibraryCommand, user_named


class Command(LibraryCommand):
    help = "Print a new API token for a user. It cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the user")

    def handle(self, *, name: str, **options: Any) -> None:
        _, secret = create_token(user_named(name), "Made on the command line")
        self.stdout.write(secret)
