import os
import socket
from typing import Any

from django.conf import settings

from tessera.celery import app
from tessera.children import farewells
from tessera.housekeeping import Housekeeping
from tessera.management.base import LibraryCommand


class Command(LibraryCommand):
    help = "Run a Celery worker. `serve` starts one by itself; run more to index faster."

    def handle(self, **options: Any) -> None:
        name = f"{os.getpid()}@{socket.gethostname()}"
        housekeeping = Housekeeping(name)
        farewells.append(housekeeping.sign_off)
        housekeeping.start()
        # Threads share one copy of the model, and ONNX Runtime releases the GIL.
        app.Worker(
            hostname=name,
            pool="threads",
            concurrency=settings.WORKER_THREADS,
            loglevel="WARNING",
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()
