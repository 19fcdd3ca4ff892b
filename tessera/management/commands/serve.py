import socket
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connections

from accounts.setup import needs_setup, setup_token
from operations.management.base import LibraryCommand
from tessera.server import become_server


def _resolve_free_address(host: str, port: int) -> str:
    """Granian shares ports between processes, so it would not notice a second Tessera."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server((str(address[0]), port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}: {error}. Choose another with --host or --port."
        ) from error
    return str(address[0])


class Command(LibraryCommand):
    help = "Serve Tessera, with a worker that indexes photos."
    creates_library = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--processes", type=int, default=1, help="number of web processes")
        parser.add_argument("--no-worker", action="store_true", help="nor the scheduler")

    def handle(
        self, *, host: str, port: int, processes: int, no_worker: bool, **options: Any
    ) -> None:
        address = _resolve_free_address(host, port)
        self._print_links(host, port)
        connections.close_all()
        become_server(address, port, processes, with_worker=not no_worker)

    def _print_links(self, host: str, port: int) -> None:
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
        url = settings.PUBLIC_URL or url
        self.stdout.write(f"Tessera is at {url}")
        if name != host and not settings.PUBLIC_URL:
            self.stdout.write(f"Other devices use this computer's address, with port {port}.")
        if needs_setup():
            self.stdout.write(f"Create the administrator at {url}/setup/{setup_token()}")
        self.stdout.flush()
