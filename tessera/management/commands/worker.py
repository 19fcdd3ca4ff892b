import os
import socket
import threading
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.management import CommandParser

from common.child_processes import farewells
from operations.management.base import LibraryCommand
from tessera.celery import app
from tessera.housekeeping import Housekeeping
from tessera.schedule import run_schedule
from tessera.worker_threads import QUEUES, PoolPerQueue


class Command(LibraryCommand):
    help = "Run a Celery worker. `serve` starts one by itself; run more to index faster."
    creates_library = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", nargs="+", choices=QUEUES, default=QUEUES)
        parser.add_argument("--schedule", action="store_true", help="be the scheduler too")

    def handle(self, *, queues: list[str], schedule: bool, **options: Any) -> None:
        os.nice(settings.WORKER_NICENESS)
        name = f"{os.getpid()}@{socket.gethostname()}"
        housekeeping = Housekeeping(name)
        farewells.append(housekeeping.sign_off)
        housekeeping.start()
        if schedule:
            threading.Thread(target=run_schedule, daemon=True).start()
        # Django's checks would load every view, and SciPy with them.
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        # The advice is about pickled messages and an option that this command lacks.
        warnings.simplefilter("ignore", SecurityWarning)
        worker = app.Worker(
            hostname=name,
            queues=queues,
            pool_cls=PoolPerQueue,
            concurrency=settings.WORKER_THREADS,
            loglevel="WARNING",
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
        housekeeping.sign_off()
