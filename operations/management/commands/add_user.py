import getpass
import sys
from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.users import create_user
from operations.management.base import LibraryCommand


def _ask_password() -> str:
    if not sys.stdin.isatty():
        password = sys.stdin.readline().rstrip("\r\n")
        if not password:
            raise CommandError("Give a password on standard input, or use --no-password.")
        return password
    password = getpass.getpass("Password: ")
    if password != getpass.getpass("Password again: "):
        raise CommandError("The two passwords differ.")
    return password


class Command(LibraryCommand):
    help = "Make a user. The first one is the administrator."
    creates_library = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--no-password", action="store_true", help="for use with tokens only")

    def handle(self, *, name: str, no_password: bool, **options: Any) -> None:
        user = create_user(name, None if no_password else _ask_password())
        self.stdout.write(f"Added {'administrator' if user.is_admin else 'user'} {user.username}.")
