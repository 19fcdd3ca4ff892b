import socket
from typing import Any

from django.core.management import BaseCommand, CommandError

from albums.jobs.workers import worker_is_running


class Command(BaseCommand):
    help = (
        "Exit with an error unless a worker on this host is alive. For a container's health check."
    )
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        if not worker_is_running(socket.gethostname()):
            raise CommandError("No worker on this host has reported lately.")
